-- ## Replaced seeds

-- When the bot replaced a seed because its database had fallen behind the clock, or 0.
ALTER TABLE retired_seeds ADD COLUMN replaced_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draws ADD COLUMN seed_replaced_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE night_draws ADD COLUMN seed_replaced_at INTEGER NOT NULL DEFAULT 0;

-- The fact `heartbeat` does the work of these.
DELETE FROM facts WHERE name IN ('stamp', 'trial_write');

-- ## What is not shown yet

ALTER TABLE wallets ADD COLUMN rolls_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN unshown_prizes INTEGER NOT NULL DEFAULT 0;

-- ## The last ticket, with its groups

ALTER TABLE wallets ADD COLUMN last_extras TEXT NOT NULL DEFAULT '';
UPDATE wallets SET last_extras = coalesce((SELECT r.extras FROM rounds r
    WHERE r.server = wallets.server AND r.player = wallets.player AND r.number = wallets.rounds
    AND r.at >= wallets.played_at), '')
WHERE rounds > 0;

-- ## Who is a member

-- Only an import makes a wallet that has never had a seed, and nobody has asked Discord about its owner.
ALTER TABLE wallets RENAME COLUMN absent TO membership;
UPDATE wallets SET membership = 2 WHERE membership = 0 AND seed = '' AND seed_number = 0;

-- ## Remind me

ALTER TABLE wallets ADD COLUMN night_reminder INTEGER NOT NULL DEFAULT 0;
CREATE INDEX wallets_to_remind ON wallets (server, player) WHERE night_reminder <> 0;
ALTER TABLE nights DROP COLUMN offers_role;
ALTER TABLE nights ADD COLUMN pings_until INTEGER NOT NULL DEFAULT 0;

-- ## The language of a post

ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE draws ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE nights ADD COLUMN language TEXT NOT NULL DEFAULT '';

-- ## The admin log

-- An action's currency is the one that the next change of symbol replaced, or else today's.
ALTER TABLE actions ADD COLUMN symbol TEXT NOT NULL DEFAULT '';
CREATE TABLE replaced_symbols (server INTEGER NOT NULL, serial INTEGER NOT NULL, symbol TEXT) STRICT;
-- sqlite: each database has its own way to read JSON.
INSERT INTO replaced_symbols
SELECT server, serial, json_extract(detail, '$.before.symbol') FROM actions WHERE kind = 'settings'
UNION ALL SELECT id, serial + 1, json_extract(settings, '$.symbol') FROM servers;
-- postgres:
INSERT INTO replaced_symbols
SELECT server, serial, CAST(detail AS json) -> 'before' ->> 'symbol' FROM actions WHERE kind = 'settings'
UNION ALL SELECT id, serial + 1, CAST(settings AS json) ->> 'symbol' FROM servers;
DELETE FROM replaced_symbols WHERE symbol IS NULL;
CREATE INDEX replaced_symbols_in_order ON replaced_symbols (server, serial);
UPDATE actions SET symbol = coalesce((SELECT r.symbol FROM replaced_symbols r
    WHERE r.server = actions.server AND r.serial > actions.serial ORDER BY r.serial LIMIT 1), '$');
DROP TABLE replaced_symbols;

-- ## Tickets

ALTER TABLE requests ADD COLUMN chosen TEXT NOT NULL DEFAULT '';
UPDATE wallets SET draft = replace(draft, '"amount_to_share"', '"typed_amount"') WHERE draft <> '';
-- A reply token begins with the id of its interaction, which gives its age. With 0, it counts as expired.
UPDATE wallets SET draft = replace(draft, '"reply_token": "', '"reply_token": "0 ') WHERE draft <> '';
