from tests.gallery import Shot

SCREENS = {
    "An action": Shot("# 2 1 2 ROLL ROLL 1 1 4 GIVE 2"),
    "A botch": Shot("1 ROLL", [20]),
}
