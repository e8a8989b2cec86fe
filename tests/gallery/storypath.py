from tests.gallery import Shot

SCREENS = {
    "A challenge": Shot("1 7 1 3"),
    "Buying off": Shot("1 4 0 1 GIVE 2 GIVE 1 ROLL 1", [8, 8, 9, 9]),
    "A run of 10s": Shot("1 GIVE 3 0 0 5 ROLL", [10] * 44 + [*range(1, 10)] * 4),
}
