"""A bot for the rig's own tests, with one command for each part of Discord that the rig imitates."""

import io
import os

import discord
from discord import Interaction, app_commands


class Probe(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        await tree.sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """The stand-in needs no pause between shards."""


class Stake(discord.ui.Modal, title="Stake"):
    amount = discord.ui.Label(text="Amount", component=discord.ui.TextInput())

    async def on_submit(self, interaction: Interaction) -> None:
        await interaction.response.edit_message(view=board(f"staked {self.amount.component.value}"))


def board(text: str) -> discord.ui.LayoutView:
    button = discord.ui.Button(label="Stake")
    button.callback = lambda interaction: interaction.response.send_modal(Stake())
    view = discord.ui.LayoutView().add_item(discord.ui.TextDisplay(text))
    view.add_item(discord.ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")))
    return view.add_item(discord.ui.ActionRow(button))


shard = os.environ.get("SHARD")
split = {"shard_count": 2, "shard_ids": [int(shard)]} if shard else {}
client = Probe(intents=discord.Intents(guilds=True), **split)
tree = app_commands.CommandTree(client)


@tree.command()
async def where(interaction: Interaction) -> None:
    await interaction.response.send_message(f"{os.getpid()} {interaction.guild.name}")


@tree.command()
async def slow(interaction: Interaction) -> None:
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(content="played")
    picture = discord.File(io.BytesIO(b"\x89PNG\r\n\x1a\nboard"), "board.png")
    await interaction.followup.send(view=board("result"), file=picture)


@tree.command()
async def post(interaction: Interaction, text: str) -> None:
    try:
        await interaction.channel.send(text)
    except discord.HTTPException as refusal:
        text = str(refusal.code)
    await interaction.response.send_message(text)


@post.autocomplete("text")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@tree.command()
async def crown(interaction: Interaction, who: discord.Member, role: discord.Role, on: bool) -> None:
    await (who.add_roles if on else who.remove_roles)(role)
    await interaction.response.send_message("done")


@tree.command()
async def fetch(interaction: Interaction) -> None:
    try:
        found = (await interaction.guild.fetch_member(interaction.user.id)).display_name
    except discord.NotFound as refusal:
        found = str(refusal.code)
    await interaction.response.send_message(found)


@tree.command()
async def read(interaction: Interaction, file: discord.Attachment, to: discord.TextChannel) -> None:
    await interaction.response.send_message(f"{(await file.read()).decode()} {to.name}")


client.run(os.environ["DISCORD_TOKEN"])
