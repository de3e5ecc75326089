PRAGMA application_id = 1298490736;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE chat (
    code TEXT, number INTEGER, line TEXT NOT NULL, aside INTEGER NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE devices (device TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "devices" VALUES('a7cbbfdfe39c7df7502aa43b785e4094','bdb339768bc5e4fecbe55a442056919b');
CREATE TABLE journal (code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
INSERT INTO "journal" VALUES('panda-4827',1,'{"record": {"format": "meeple-record", "version": 1, "game": "metropolis", "players": [{"name": "Ada", "kind": "human"}, {"name": "Ben", "kind": "human"}], "options": {}, "id": "4663526402ad4c20b1ee528e3effa58e", "started": "2027-01-02T08:16:24+00:00", "position": {}, "moves": ["0 roll", "* dice 1 2"]}, "pending": {"deadline": {"decision": 1799136984.1240447}}}');
CREATE TABLE league_records (code TEXT, id TEXT, record TEXT NOT NULL, PRIMARY KEY (code, id));
CREATE TABLE leagues (code TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "leagues" VALUES('tulip-1234','{"code":"tulip-1234","title":null,"setup":{"game":"zooloretto","seats":3,"options":{},"minutes":null,"finish_round":null,"random_first":false,"private":true,"decision_seconds":120.0,"bank_seconds":null,"increment_seconds":null,"days_per_move":null,"pace":"normal"},"rounds":1,"size":32,"organiser":"3ba3f5f43b92602683c19aee62a20342","host":"Ada","made_from":"local","changed":1798877784.0,"stage":"over","entries":[{"player":{"name":"Ada","kind":"human","profile":null,"character":"robot","token":"disc","temperament":null},"person":"3ba3f5f43b92602683c19aee62a20342","dropped":false},{"player":{"name":"Ben","kind":"human","profile":null,"character":"robot","token":"disc","temperament":null},"person":"bdb339768bc5e4fecbe55a442056919b","dropped":false},{"player":{"name":"CPU","kind":"cpu:easy","profile":null,"character":"robot","token":"disc","temperament":null},"person":null,"dropped":false}],"removed":[],"fixtures":[{"round":1,"table":"kiwi-1234","entrants":[0,1,2],"starts_by":1798877000.0,"came":[0,1],"no_shows":[],"places":[2,1,3],"record":null}]}');
CREATE TABLE listings (
    code TEXT PRIMARY KEY, summary TEXT NOT NULL, section INTEGER, made_from TEXT NOT NULL,
    visited REAL NOT NULL, patience REAL NOT NULL, due REAL
);
INSERT INTO "listings" VALUES('panda-4827','{"code":"panda-4827","game":"metropolis","seats":2,"names":["Ada","Ben"],"playing":true,"round":1,"private":true,"days_per_move":3,"asked":0,"due":1799136984.1240447}',NULL,'local',1.79887778412580752376e+09,5184000.0,1.79913698412404465679e+09);
CREATE TABLE owed (
    person TEXT, id TEXT, seat INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL,
    kept INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (person, id)
);
CREATE TABLE personal_codes (person TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE) WITHOUT ROWID;
INSERT INTO "personal_codes" VALUES('bdb339768bc5e4fecbe55a442056919b','5edf9730f9c5089c9b8ac5246c12f3a03b26054a0037561860428398a3c22d74');
CREATE TABLE results (number INTEGER PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE seats (
    person TEXT, code TEXT, seat INTEGER NOT NULL, has_left INTEGER NOT NULL, PRIMARY KEY (person, code)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES('3ba3f5f43b92602683c19aee62a20342','panda-4827',0,0);
INSERT INTO "seats" VALUES('bdb339768bc5e4fecbe55a442056919b','panda-4827',1,0);
CREATE TABLE server(id, uptime REAL);
INSERT INTO "server" VALUES('546a53c238ded6af',1.79887778413114905358e+09);
CREATE TABLE tables (code TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "tables" VALUES('panda-4827','{"setup":{"game":"metropolis","seats":2,"options":{},"minutes":null,"finish_round":null,"random_first":false,"private":true,"decision_seconds":null,"days_per_move":3,"pace":"normal"},"creator":"3ba3f5f43b92602683c19aee62a20342","seats":[{"player":{"name":"Ada","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"3ba3f5f43b92602683c19aee62a20342","cpu_offers":true,"ready":true,"left":false,"key":null,"devices":[],"seen":2,"heard":0},{"player":{"name":"Ben","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"bdb339768bc5e4fecbe55a442056919b","cpu_offers":true,"ready":true,"left":false,"key":null,"devices":[],"seen":2,"heard":0}],"removed":[],"header":{"format":"meeple-record","version":1,"game":"metropolis","players":[{"name":"Ada","kind":"human"},{"name":"Ben","kind":"human"}],"options":{},"id":"4663526402ad4c20b1ee528e3effa58e","started":"2027-01-02T08:16:24+00:00","position":{},"moves":[]}}');
CREATE TABLE told_waits (channel TEXT, code TEXT, due REAL, near INTEGER, PRIMARY KEY (code, channel));
CREATE TABLE untold_results (channel TEXT, text TEXT);
CREATE INDEX listings_by_section ON listings (section);
CREATE INDEX listings_by_time ON listings (due, visited, patience, code);
CREATE INDEX seats_by_code ON seats (code);
CREATE INDEX devices_by_person ON devices (person);
COMMIT;
