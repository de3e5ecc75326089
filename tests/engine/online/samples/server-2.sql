PRAGMA application_id = 1298490736;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE chat (
    code TEXT, number INTEGER, line TEXT NOT NULL, aside INTEGER NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "chat" VALUES('panda-4827',1798580907595,'{"number":1798580907595,"name":"Ada","seat":0,"text":"your bid"}',0);
CREATE TABLE journal (code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
INSERT INTO "journal" VALUES('panda-4827',1,'{"record": {"format": "meeple-record", "version": 1, "game": "metropolis", "players": [{"name": "Ada", "kind": "human"}, {"name": "Ben", "kind": "human"}], "options": {"max_rounds": 2}, "id": "88a7d501a1bd4776be16a414222dc572", "started": "2026-12-29T21:48:27+00:00", "position": {"deeds": {"1": {"owner": 1}}}, "moves": ["0 offer 1 give cash:40 get 1", "1 decline", "0 roll", "* dice 1 2", "0 auction", "0 bid 10"]}, "pending": {"proposal": {"what": "last-round", "agreed": [0], "round": 1}, "highest_bids": {"0": 120}, "deadline": {"decision": 1800259201.313174}, "lapses": {"1": "withdrawn"}}}');
CREATE TABLE listings (
    code TEXT PRIMARY KEY, summary TEXT NOT NULL, section INTEGER, made_from TEXT NOT NULL,
    visited REAL NOT NULL, patience REAL NOT NULL, due REAL
);
INSERT INTO "listings" VALUES('panda-4827','{"code":"panda-4827","game":"metropolis","seats":2,"names":["Ada","Ben"],"playing":true,"round":1,"days_per_move":3,"asked":1,"due":1800259201.313174}',2,'local',1.80000000089835214614e+09,5184000.0,1.80025920131317400925e+09);
CREATE TABLE owed (
    person TEXT, id TEXT, seat INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE TABLE results (number INTEGER PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE seats (
    person TEXT, code TEXT, seat INTEGER NOT NULL, has_left INTEGER NOT NULL, PRIMARY KEY (person, code)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES('3ba3f5f43b92602683c19aee62a20342','panda-4827',0,0);
INSERT INTO "seats" VALUES('bdb339768bc5e4fecbe55a442056919b','panda-4827',1,0);
CREATE TABLE server(id);
INSERT INTO "server" VALUES('f17137af725ea2a3');
CREATE TABLE tables (code TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "tables" VALUES('panda-4827','{"setup":{"game":"metropolis","seats":2,"options":{"max_rounds":2},"minutes":null,"finish_round":null,"random_first":false,"private":false,"decision_seconds":null,"days_per_move":3,"pace":"normal"},"creator":"3ba3f5f43b92602683c19aee62a20342","seats":[{"player":{"name":"Ada","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"3ba3f5f43b92602683c19aee62a20342","cpu_offers":true,"ready":true,"left":false,"key":null,"devices":[],"seen":6,"heard":1798580907595},{"player":{"name":"Ben","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"bdb339768bc5e4fecbe55a442056919b","cpu_offers":true,"ready":true,"left":false,"key":"5edf9730f9c5089c9b8ac5246c12f3a03b26054a0037561860428398a3c22d74","devices":[],"seen":0,"heard":0}],"removed":[],"header":{"format":"meeple-record","version":1,"game":"metropolis","players":[{"name":"Ada","kind":"human"},{"name":"Ben","kind":"human"}],"options":{"max_rounds":2},"id":"88a7d501a1bd4776be16a414222dc572","started":"2026-12-29T21:48:27+00:00","position":{"deeds":{"1":{"owner":1}}},"moves":[]}}');
CREATE INDEX listings_by_section ON listings (section);
CREATE INDEX listings_by_time ON listings (due, visited, patience, code);
CREATE INDEX seats_by_code ON seats (code);
COMMIT;
