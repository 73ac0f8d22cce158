-- ## Themes and badges

ALTER TABLE wallets ADD COLUMN theme TEXT NOT NULL DEFAULT 'midnight';
ALTER TABLE wallets ADD COLUMN themes_bought TEXT NOT NULL DEFAULT '';
ALTER TABLE wallets ADD COLUMN badges INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN badges_told INTEGER NOT NULL DEFAULT 0;

-- Past play earns its badges. The figures are the bits of `Badge` in keno/rules/rewards.py.
UPDATE wallets SET badges = badges | 1 WHERE best_win > 0;
UPDATE wallets SET badges = badges | 16 WHERE nights_won > 0;
UPDATE wallets SET badges = badges | 1024 WHERE luck >= 10000000000;
UPDATE wallets SET badges = badges | 8
WHERE (server, player) IN (SELECT server, player FROM rounds WHERE prize >= 20 * stake);
UPDATE wallets SET badges = badges | 128
WHERE (server, player) IN (SELECT server, player FROM season_places WHERE place = 1);
UPDATE wallets SET badges = badges | 256
WHERE (server, player) IN (SELECT server, player FROM entries WHERE reason = 'jackpot');
UPDATE wallets SET badges = badges | 512 WHERE (server, player) IN (SELECT server, player FROM rounds
    WHERE hits BETWEEN 5 AND 10 AND hits = length(numbers) - length(replace(numbers, ' ', '')) + 1
    AND extras IN ('', 'multiplier')
    AND paytable IN (SELECT digest FROM paytables WHERE content NOT LIKE '%"board": {%'));

-- A wallet knows its last streak. Earlier ones are read from the ledger, whose days can only be UTC's.
CREATE TABLE streaks (server INTEGER NOT NULL, player INTEGER NOT NULL, days INTEGER NOT NULL) STRICT;
INSERT INTO streaks SELECT server, player, streak FROM wallets
UNION ALL SELECT server, player, count(*) FROM (
    SELECT server, player, claimed - row_number() OVER (PARTITION BY server, player ORDER BY claimed) AS run
    FROM (SELECT DISTINCT server, player, at / 86400 AS claimed FROM entries WHERE reason = 'daily') AS days
) AS runs GROUP BY server, player, run;
UPDATE wallets SET badges = badges | 4 WHERE (server, player) IN (SELECT server, player FROM streaks WHERE days >= 7);
UPDATE wallets SET badges = badges | 64 WHERE (server, player) IN (SELECT server, player FROM streaks WHERE days >= 30);
DROP TABLE streaks;

-- ## Roles

ALTER TABLE servers ADD COLUMN shop_roles TEXT NOT NULL DEFAULT '[]';

CREATE TABLE rentals (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    role INTEGER NOT NULL,
    ends_at INTEGER NOT NULL DEFAULT 0,
    is_champion INTEGER NOT NULL DEFAULT 0,
    paid INTEGER NOT NULL DEFAULT 0 CHECK (paid >= 0),
    days INTEGER NOT NULL DEFAULT 0,
    is_given INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER,
    PRIMARY KEY (player, server, role)
) STRICT;
CREATE INDEX rentals_due ON rentals (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rentals_of_champions ON rentals (server) WHERE is_champion = 1;

-- The last season's champion holds their role as a rental. If that season's end has not been announced, the
-- role has yet to move from the champion before.
CREATE TABLE champion_roles (server INTEGER NOT NULL, season INTEGER NOT NULL, role INTEGER, due_at INTEGER) STRICT;
-- sqlite: each database has its own way to read JSON.
INSERT INTO champion_roles SELECT id, season - 1, json_extract(settings, '$.champion_role'), NULL FROM servers;
-- postgres:
INSERT INTO champion_roles
SELECT id, season - 1, CAST(CAST(settings AS json) ->> 'champion_role' AS BIGINT), NULL FROM servers;
UPDATE champion_roles SET due_at = 0 WHERE server IN (SELECT server FROM announcements WHERE kind = 'season');
INSERT INTO rentals (server, player, role, is_champion, is_given, due_at)
SELECT p.server, p.player, c.role, max(p.season - c.season + 1), 1, max(c.due_at)
FROM champion_roles c JOIN season_places p ON p.server = c.server AND p.place = 1
    AND (p.season = c.season OR (p.season = c.season - 1 AND c.due_at = 0))
WHERE c.role IS NOT NULL AND p.player IS NOT NULL GROUP BY p.server, p.player, c.role;
DROP TABLE champion_roles;
-- sqlite:
UPDATE announcements SET detail = json_remove(detail, '$.outgoing') WHERE kind = 'season';
-- postgres:
UPDATE announcements SET detail = CAST(CAST(detail AS jsonb) - 'outgoing' AS TEXT) WHERE kind = 'season';
