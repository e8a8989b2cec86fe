from tests.gallery import Shot

SCREENS = {
    "A test": Shot("1 7 2 3"),
    "A messy critical": Shot("1 6 2 3 ROLL", [10, 7, 3, 2, 10, 4]),
    "Thirty dice": Shot("1 GIVE 3 0 5 9 ROLL", [*range(1, 11)] * 3),
}
