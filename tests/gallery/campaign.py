from tests.campaign.table import spell, table
from tests.gallery import EXAMPLE_TABLE, Shot

NAMED = f'campaign = "Rust Never Sleeps"\n{EXAMPLE_TABLE}'
KITT = "# 0 0 1 3 1"
COUNTED = table(Kitt=1) + "counters.hp = {}"

SCREENS = {
    "The campaign's menu": Shot("# 0 0", table=NAMED),
    "Switching": Shot("# 0 0 3 ROLL # 0 0 2", table=NAMED),
    "Switched": Shot("# 0 0 3 ROLL # 0 0 2 1", table=NAMED),
    "Characters": Shot("# 0 0 1", table=NAMED),
    "A name": Shot("# 0 0 1 1"),
    "A name, half typed": Shot(f"# 0 0 1 1 {spell('fore')}"),
    "A new player's seat": Shot(f"# 0 0 1 1 {spell('al')} ROLL", table=NAMED),
    "A seat that has played": Shot(f"# 8 1 3 1 5 ROLL # 0 0 1 1 {spell('al')} ROLL 3"),
    "Choosing one": Shot("# 0 0 1 3", table=NAMED),
    "One character": Shot(KITT, table=NAMED),
    "Scores": Shot(f"{KITT} 2 1", table=NAMED),
    "Retiring": Shot(f"{KITT} 4", table=NAMED),
    "An NPC from a seat field": Shot(f"GIVE ROLL {spell('guard')} ROLL", table=NAMED),
    "Seating an NPC": Shot("# 8 5 1", table=NAMED),
    "Seating one twice": Shot("# 8 5 1 3 ROLL # 8 5 1 4 ROLL", table=NAMED),
    "A new name in the file": Shot("", table=table(Kit=1), edited=table(Kitt=1)),
    "The file and play differ": Shot(
        "", table=COUNTED.format(20), played="# GIVE 1 1 1 7 ROLL", edited=COUNTED.format(30)
    ),
    "New players in the file": Shot("", table=table(Kitt=1, Zoe=2), edited=table(Al=1, Bo=2)),
    "Safe to unplug": Shot("# 0 8 PUSH" + " 1" * 20),
}
