PRAGMA application_id = 1298490736;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE journal (code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
INSERT INTO "journal" VALUES('panda-4827',1,'{"moves": ["* dice 6 5"], "clock": 0.0}');
INSERT INTO "journal" VALUES('panda-4827',2,'{"moves": ["* dice 2 1"], "clock": 0.0}');
INSERT INTO "journal" VALUES('panda-4827',3,'{"seat": 1, "why": "rest"}');
INSERT INTO "journal" VALUES('panda-4827',4,'{"seat": 1, "why": "back"}');
INSERT INTO "journal" VALUES('panda-4827',5,'{"moves": ["0 roll"], "clock": 0.39}');
INSERT INTO "journal" VALUES('panda-4827',6,'{"moves": ["* dice 1 2"], "clock": 0.39}');
INSERT INTO "journal" VALUES('panda-4827',7,'{"moves": ["0 auction"], "clock": 0.45}');
INSERT INTO "journal" VALUES('panda-4827',8,'{"paused": true}');
CREATE TABLE owed (
    person TEXT, id TEXT, seat INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (person, id)
);
INSERT INTO "owed" VALUES('3ba3f5f43b92602683c19aee62a20342','e4e150a7e3414ce6a18ea32911d186b9',0,1.79820105172491216663e+09,'{"format": "meeple-record", "version": 1, "game": "metropolis", "players": [{"name": "Ada", "kind": "human"}, {"name": "Ben", "kind": "human"}], "options": {"max_rounds": 1}, "id": "e4e150a7e3414ce6a18ea32911d186b9", "started": "2026-12-25T12:17:31+00:00", "updated": "2026-12-25T12:17:31+00:00", "clock": {"limit": 1800.0, "used": 0.254}, "result": {"winners": [0], "places": [1, 2], "scores": [1550, 1500]}, "moves": ["* dice 6 5", "* dice 2 1", "0 roll", "* dice 1 2", "0 auction", "0 bid 10", "1 pass", "1 roll", "* dice 4 6"]}');
INSERT INTO "owed" VALUES('bdb339768bc5e4fecbe55a442056919b','e4e150a7e3414ce6a18ea32911d186b9',1,1.79820105172499203685e+09,'{"format": "meeple-record", "version": 1, "game": "metropolis", "players": [{"name": "Ada", "kind": "human"}, {"name": "Ben", "kind": "human"}], "options": {"max_rounds": 1}, "id": "e4e150a7e3414ce6a18ea32911d186b9", "started": "2026-12-25T12:17:31+00:00", "updated": "2026-12-25T12:17:31+00:00", "clock": {"limit": 1800.0, "used": 0.254}, "result": {"winners": [0], "places": [1, 2], "scores": [1550, 1500]}, "moves": ["* dice 6 5", "* dice 2 1", "0 roll", "* dice 1 2", "0 auction", "0 bid 10", "1 pass", "1 roll", "* dice 4 6"]}');
CREATE TABLE results (number INTEGER PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "results" VALUES(1,'{"game":"metropolis","id":"e4e150a7e3414ce6a18ea32911d186b9","places":[{"who":"3ba3f5f43b92602683c19aee62a20342","name":"Ada","place":1,"won":1.0},{"who":"bdb339768bc5e4fecbe55a442056919b","name":"Ben","place":2,"won":0.0}]}');
CREATE TABLE tables (code TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "tables" VALUES('tiger-1234','{"setup":{"game":"zooloretto","seats":2,"options":{},"minutes":null,"random_first":false,"private":true,"decision_seconds":null,"pace":"normal"},"creator":"cd93782b7fb95559de14f738b65988af","seats":[{"player":{"name":"Cleo","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"cd93782b7fb95559de14f738b65988af","cpu_offers":true,"ready":false,"left":false},{"player":{"name":"Sage","kind":"cpu:hard","profile":null,"character":null,"token":null,"temperament":null},"person":null,"cpu_offers":true,"ready":false,"left":false}],"removed":[],"header":null}');
INSERT INTO "tables" VALUES('panda-4827','{"setup":{"game":"metropolis","seats":2,"options":{"max_rounds":1},"minutes":30.0,"random_first":false,"private":false,"decision_seconds":null,"pace":"normal"},"creator":"3ba3f5f43b92602683c19aee62a20342","seats":[{"player":{"name":"Ada","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"3ba3f5f43b92602683c19aee62a20342","cpu_offers":true,"ready":false,"left":false},{"player":{"name":"Ben","kind":"human","profile":null,"character":null,"token":null,"temperament":null},"person":"bdb339768bc5e4fecbe55a442056919b","cpu_offers":true,"ready":true,"left":false}],"removed":[],"header":{"format":"meeple-record","version":1,"game":"metropolis","players":[{"name":"Ada","kind":"human"},{"name":"Ben","kind":"human"}],"options":{"max_rounds":1},"id":"4dbe12c0d98c4a41aa9bf2117b2a02ea","started":"2026-12-25T12:17:31+00:00","clock":{"limit":1800.0},"moves":[]}}');
COMMIT;
