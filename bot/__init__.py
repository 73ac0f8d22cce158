"""All that knows of Discord lives here, with the `keno-bot` command. `keno` never imports it."""
