from tests.gallery import Shot

GUNFIGHT = """
[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, grizzled = 3 }
psyche = { "vice: ether" = 12, faith = 4 }
weapons = { pistol = 12 }

[[character]]
name = "Zoë"
seat = 2
attributes = { tough = 6 }
weapons = { knife = 8, bat = "10 + tough", sap = "6 sweat" }

[[npc]]
name = "Foreman"
attributes = { tough = 8 }
weapons = { crowbar = "10 + tough" }

[[npc]]
name = "Thug"
attributes = { tough = 5 }
"""
D20 = """game = "dice"
counters = { alarm = "2/6" }

[[character]]
name = "Ash"
seat = 1
counters = { hp = "10/24", ac = 16 }
rolls = { initiative = "1d20+2", fireball = "3d6" }

[[character]]
name = "Bo"
seat = 2
counters = { hp = "30/30", ac = 18 }
rolls = { initiative = "1d20", sword = { dice = "1d20+7", against = "ac", damage = "1d8+3" } }

[[npc]]
name = "Goblin"
counters = { hp = 7, ac = 15 }
"""
VAMPIRE = """game = "vampire"
[[character]]
name = "Ana"
seat = 1
trackers = { health = 4 }
marks = { hunger = 2, "health superficial" = 3, "health aggravated" = 1 }

[[npc]]
name = "Ghoul"
trackers = { health = 3 }
"""
TWO = "# 8 5 1 ROLL # 8 5 2 ROLL # 2 2 1 0 9 1 0 ROLL GIVE PUSH ROLL # 2 1 1 0 8 1 0 ROLL GIVE PUSH ROLL"
BOTH_HIT = f"{TWO} ROLL ROLL PUSH"
FACES = [8, 3, 9, 2, 4, 6]
ORDER = "# 3 1 PUSH ROLL * PUSH ROLL 1 ROLL"
PLACES = [8, 19, 3, 15]

SCREENS = {
    "A pairing's next round": Shot(f"{TWO} ROLL", FACES, GUNFIGHT),
    "The hitter's weapons": Shot("# 8 5 1 ROLL # 2 2 1 0 9 1 0 ROLL GIVE PUSH", FACES, GUNFIGHT),
    "Both hit": Shot(f"{BOTH_HIT} PUSH", FACES, GUNFIGHT),
    "The running fights": Shot(f"{BOTH_HIT} # 3", FACES, GUNFIGHT),
    "The board": Shot(f"{BOTH_HIT} PUSH ROLL # GIVE", FACES, GUNFIGHT),
    "Dead or fled": Shot(f"{TWO} # 8 0 8", FACES, GUNFIGHT),
    "One who left hurt": Shot(f"{TWO} # 8 0 8 GIVE ROLL # 8 5 2 ROLL", FACES, GUNFIGHT),
    "A new weapon": Shot("# GIVE 1 0 7 2 1 0 PUSH", table=GUNFIGHT),
    "Coping": Shot("1 3 GIVE", table=GUNFIGHT),
    "Home, in a fight": Shot(f"{ORDER} 2 2 8 ROLL PUSH *", [*PLACES, 17, 6], D20),
    "An attack": Shot(f"{ORDER} 2 2 8", PLACES, D20),
    "A hit": Shot(f"{ORDER} 2 2 8 ROLL", [*PLACES, 17], D20),
    "Its damage": Shot(f"{ORDER} 2 2 8 ROLL PUSH", [*PLACES, 17, 1], D20),
    "A natural 20": Shot(f"{ORDER} 2 2 8 ROLL PUSH", [*PLACES, 20], D20),
    "Several at once": Shot(f"{ORDER} 1 2 ROLL GIVE 9 1 8", [*PLACES, 1, 2, 3], D20),
    "The board in a d20 game": Shot(f"{ORDER} 2 2 8 ROLL PUSH # GIVE", [*PLACES, 17, 1], D20),
    "The board in Vampire": Shot("# 7 5 1 ROLL # GIVE", table=VAMPIRE),
    "Impaired": Shot("1", table=VAMPIRE),
}
