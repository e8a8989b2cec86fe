from tests.gallery import Shot

SCREENS = {
    "An action": Shot("1 1 GIVE 1 2"),
    "A result": Shot("1 0 0 1 ROLL", [1, 4, 5, 5]),
}
