-- Written in SQLite's words. The PostgreSQL adapter widens INTEGER and drops the table options.
-- Money is in cents and moments are Unix seconds. Server 0 holds the bankrolls of direct messages.
-- keno/store/rows.py says what each column means.

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE paytables (digest TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    house TEXT NOT NULL,
    pot INTEGER NOT NULL CHECK (pot >= 0),
    jackpot_at INTEGER,
    season INTEGER NOT NULL,
    season_at INTEGER,
    serial INTEGER NOT NULL
) STRICT;
CREATE INDEX servers_by_jackpot ON servers (jackpot_at) WHERE jackpot_at IS NOT NULL;
CREATE INDEX servers_by_season ON servers (season_at) WHERE season_at IS NOT NULL;

CREATE TABLE wallets (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    bankroll INTEGER NOT NULL DEFAULT 0 CHECK (bankroll BETWEEN 0 AND 1000000000000000000),
    entries INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    staked INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    expected INTEGER NOT NULL DEFAULT 0,
    best_win INTEGER NOT NULL DEFAULT 0,
    luck INTEGER NOT NULL DEFAULT 0,
    season_net INTEGER NOT NULL DEFAULT 0,
    season_rounds INTEGER NOT NULL DEFAULT 0,
    giftable INTEGER NOT NULL DEFAULT 0,
    seed_number INTEGER NOT NULL DEFAULT 0,
    seed TEXT NOT NULL DEFAULT '',
    next_seed TEXT NOT NULL DEFAULT '',
    client_seed TEXT NOT NULL DEFAULT '',
    nonce INTEGER NOT NULL DEFAULT 0,
    paytable TEXT NOT NULL DEFAULT '',
    last_table TEXT NOT NULL DEFAULT '',
    last_picks TEXT NOT NULL DEFAULT '',
    last_stake INTEGER NOT NULL DEFAULT 0,
    slip TEXT NOT NULL DEFAULT '',
    played_at INTEGER NOT NULL DEFAULT 0,
    last_run INTEGER NOT NULL DEFAULT 0,
    day INTEGER NOT NULL DEFAULT 0,
    day_rounds INTEGER NOT NULL DEFAULT 0,
    day_live INTEGER NOT NULL DEFAULT 0,
    daily_day INTEGER NOT NULL DEFAULT 0,
    daily_next INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, server)
) STRICT;
CREATE INDEX wallets_by_bankroll ON wallets (server, bankroll DESC, player);
CREATE INDEX wallets_by_net ON wallets (server, season_net DESC, player) WHERE season_rounds >= 20;
CREATE INDEX wallets_by_win ON wallets (server, best_win DESC, player) WHERE best_win <> 0;
CREATE INDEX wallets_by_luck ON wallets (server, luck DESC, player) WHERE luck <> 0;

CREATE TABLE entries (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    reason TEXT NOT NULL,
    amount INTEGER NOT NULL,
    balance INTEGER NOT NULL CHECK (balance >= 0),
    round INTEGER,
    actor INTEGER,
    counterparty INTEGER,
    PRIMARY KEY (server, player, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_by_actor ON entries (actor) WHERE actor IS NOT NULL;
CREATE INDEX entries_by_counterparty ON entries (counterparty) WHERE counterparty IS NOT NULL;

CREATE TABLE rounds (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    stake INTEGER NOT NULL CHECK (stake > 0),
    picks TEXT NOT NULL,
    balls TEXT NOT NULL,
    hits INTEGER NOT NULL,
    prize INTEGER NOT NULL CHECK (prize >= 0),
    paytable TEXT NOT NULL,
    seed_number INTEGER,
    channel INTEGER,
    nonce INTEGER NOT NULL,
    PRIMARY KEY (server, player, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    key TEXT NOT NULL,
    at INTEGER NOT NULL,
    first INTEGER NOT NULL,
    played INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    stop_on_win INTEGER NOT NULL,
    bankroll INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, server, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE retired_seeds (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seed TEXT NOT NULL,
    client_seed TEXT NOT NULL,
    PRIMARY KEY (server, player, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE holds (
    mark TEXT PRIMARY KEY,
    break_until INTEGER NOT NULL,
    deleted_at INTEGER NOT NULL,
    daily_day INTEGER NOT NULL,
    daily_next INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE actions (
    server INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor INTEGER,
    kind TEXT NOT NULL,
    target INTEGER,
    detail TEXT NOT NULL,
    PRIMARY KEY (server, serial)
) STRICT, WITHOUT ROWID;

CREATE TABLE notices (
    server INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    channel INTEGER,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (server, serial)
) STRICT, WITHOUT ROWID;
CREATE INDEX notices_by_due ON notices (due_at);

CREATE TABLE troubles (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    cause TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (server, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE honours (
    server INTEGER NOT NULL,
    season INTEGER NOT NULL,
    place INTEGER NOT NULL,
    player INTEGER,
    net INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (server, season, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE imports (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    key TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (server, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE channels (
    server INTEGER NOT NULL,
    id INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    sealed INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    schedule TEXT NOT NULL,
    PRIMARY KEY (server, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE draws (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seed TEXT NOT NULL,
    closes_at INTEGER,
    fresh INTEGER NOT NULL,
    drawn_at INTEGER,
    client_seed TEXT NOT NULL,
    balls TEXT NOT NULL,
    lobby INTEGER,
    lobby_at INTEGER,
    message INTEGER,
    show_at INTEGER,
    PRIMARY KEY (server, channel, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX draws_to_close ON draws (closes_at) WHERE closes_at IS NOT NULL;
CREATE INDEX draws_to_list ON draws (lobby_at) WHERE lobby_at IS NOT NULL;
CREATE INDEX draws_to_show ON draws (show_at) WHERE show_at IS NOT NULL;

CREATE TABLE tickets (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    draw INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    player INTEGER,
    stake INTEGER NOT NULL CHECK (stake > 0),
    picks TEXT NOT NULL,
    paytable TEXT NOT NULL,
    hits INTEGER,
    prize INTEGER,
    round INTEGER,
    PRIMARY KEY (server, channel, draw, serial)
) STRICT; -- Without a rowid, SQLite would read all of a server's tickets rather than use these indexes.
CREATE INDEX tickets_by_player ON tickets (player, server, channel, draw);
CREATE INDEX tickets_unplayed ON tickets (server, player) WHERE hits IS NULL;

CREATE TABLE contenders (
    server INTEGER NOT NULL,
    luck INTEGER NOT NULL,
    player INTEGER NOT NULL,
    round INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    spots INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    PRIMARY KEY (server, luck, player, round)
) STRICT, WITHOUT ROWID;
