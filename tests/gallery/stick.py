from tests.gallery import Shot

TABLE = 'campaign = "Ash"\n[[character]]\nname = "Kitt"\nseat = 1'

SCREENS = {
    "No stick": Shot("# 0 0 4"),
    "Playing on": Shot("1 7 2 1 5 ROLL", [3, 6, 2], TABLE, alert="Saving to stick: 51%"),
    "Saved": Shot("# 0 0 4", table=TABLE, stick=True),
    "What can be loaded": Shot("# 0 0 4 # 0 0 5", table=TABLE, stick=True),
    "Loading": Shot("# 0 0 4 # 0 0 5 1", table=TABLE, stick=True),
    "Deleting one that was saved": Shot("# 0 0 4 # 0 0 7 1", table=TABLE, stick=True),
    "Deleting one that was not": Shot("# 0 0 7 1", table=TABLE),
    "Deleted": Shot("# 0 0 7 1 PUSH", table=TABLE),
    "A mistake in the table file": Shot("", table=TABLE + "\nattributes = { savy = 4 }"),
    "Nothing new": Shot("# 0 0 4 # 0 0 5 1 PUSH", table=TABLE, stick=True),
}
