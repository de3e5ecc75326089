BEGIN TRANSACTION;
CREATE TABLE games (
    path BLOB PRIMARY KEY, stamp TEXT, modified INTEGER, date TEXT, game TEXT, title TEXT, names TEXT,
    finished INTEGER, identity TEXT, fingerprint TEXT, details TEXT, tallies BLOB, checksum INTEGER
);
INSERT INTO "games" VALUES(X'67616D652E6A736F6E','1 2 3',1,'2026-03-01T12:00:00+00:00','zooloretto','','Ada
Ben',1,'zooloretto-1-1','297020fd95c31eba4d8f50b6','[285, 20, [["Ada", "human", null, 2, -1, false], ["Ben", "human", null, 1, 8, false]], [], true, {}]',X'789C8BAE564A4A2CCA8BCFC92F2E4E2D56B2523034A8D5514017B4A88D05002BBA0E00',2744218106);
COMMIT;
PRAGMA user_version = 3;
