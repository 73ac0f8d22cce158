-- ## A night is one kind of contest, and the daily draw is another

ALTER TABLE nights RENAME TO contests;
ALTER TABLE night_draws RENAME TO contest_draws;
ALTER TABLE night_entrants RENAME TO contest_entrants;
ALTER TABLE night_tickets RENAME TO contest_tickets;
ALTER TABLE contest_draws RENAME COLUMN night TO contest;
ALTER TABLE contest_entrants RENAME COLUMN night TO contest;
ALTER TABLE contest_tickets RENAME COLUMN night TO contest;

ALTER TABLE contests ADD COLUMN kind TEXT NOT NULL DEFAULT 'night';
ALTER TABLE contests ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
DROP INDEX nights_by_state;
DROP INDEX one_open_night;
CREATE INDEX contests_by_state ON contests (server, kind, state, starts_at);
CREATE UNIQUE INDEX one_open_night ON contests (server) WHERE state = 'open' AND kind = 'night';

-- A night that has been announced is paid, and audited, by the rules that it was announced with.
ALTER TABLE contests ADD COLUMN by_first_rules INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET by_first_rules = 1 WHERE state <> 'planned';

-- A night's tickets now enter the jackpot when it ends, so those of one that is under way would enter twice.
DELETE FROM contenders WHERE round IS NULL AND EXISTS (SELECT 1 FROM contests c
    WHERE c.server = contenders.server AND c.state IN ('open', 'closing') AND c.starts_at <= contenders.drawn_at);

ALTER TABLE wallets ADD COLUMN daily_numbers TEXT NOT NULL DEFAULT '';
ALTER TABLE wallets ADD COLUMN daily_reminder INTEGER NOT NULL DEFAULT 0;
CREATE INDEX wallets_to_remind_daily ON wallets (server, daily_reminder) WHERE daily_reminder <> 0;

-- ## Crowns

ALTER TABLE wallets ADD COLUMN crowns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN season_crowns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN month INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN month_crowns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE season_places ADD COLUMN crowns INTEGER NOT NULL DEFAULT 0;
CREATE INDEX wallets_by_crowns ON wallets (server, membership, month, month_crowns DESC, player)
    WHERE month_crowns <> 0;
CREATE INDEX wallets_by_season ON wallets (server, membership, season_crowns DESC, season_net DESC, player)
    WHERE (season_crowns <> 0 OR (season_rounds >= 20 AND season_net > 0));
