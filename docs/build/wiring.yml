# WireViz source of wiring.svg. `make wiring` redraws it, and tests/test_wiring.py checks it.
options:
  fontname: sans-serif

connectors:
  Pi:
    type: 40-pin header
    show_pincount: false
    pins: [1, 3, 5, 9, 11, 13, 15, 14, 29, 31, 33, 35, 36, 38, 40, 32, 34, 6, 8, 10, 20]
    pinlabels: [3V3, GPIO2, GPIO3, GND, GPIO17, GPIO27, GPIO22, GND, GPIO5, GPIO6, GPIO13, GPIO19,
                GPIO16, GPIO20, GPIO21, GPIO12, GND, GND, GPIO14, GPIO15, GND]
  Screen:
    type: I2C OLED
    show_pincount: false
    pins: [VCC, SDA, SCL, GND, RES]
  Reset:
    type: "Only if the screen has a RES pin:\n10 kΩ from VCC to RES,\n10 µF from RES (plus) to GND"
    show_pincount: false
    pins: [VCC, GND, RES]
  Buttons:
    type: "One tag to its own wire,\nthe other to the shared GND"
    show_pincount: false
    pins: [ROLL, GIVE, PUSH, GND]
  Keypad:
    type: "Pins from the left,\nkeys facing you"
    show_pincount: false
    pinlabels: [row 1, row 2, row 3, row 4, column 1, column 2, column 3]
  Buzzer:
    type: Active piezo, 3.3 V
    show_pincount: false
    pins: [plus, minus]
  Printer:
    type: TTL serial socket
    show_pincount: false
    pins: [GND, RX, TX]
    notes: "TX is 5 V. Never wire\nit straight to the Pi"
  Joint:
    type: Joint
    style: simple
  USB:
    type: "The Pi's USB port. On a Zero it is\nthe inner one, not PWR"
    show_pincount: false
    pins: [port]
  Stick:
    type: USB-A socket, in the wall
    show_pincount: false
    pins: [socket]

cables:
  Legs: {colors: [OG, BK, WH], show_wirecount: false, show_name: false}
  Lead: {type: Ready-made lead, colors: [BK], show_wirecount: false, show_name: false}
  I2C: {colors: [OG, BU, YE, BK], show_wirecount: false, show_name: false}
  Switches: {colors: [GN, BU, RD, BK], show_wirecount: false, show_name: false}
  Matrix: {colors: [BN, RD, OG, YE, GN, BU, VT], show_wirecount: false, show_name: false}
  Click: {colors: [GY, BK], show_wirecount: false, show_name: false}
  Serial: {colors: [BK, YE, GN], show_wirecount: false, show_name: false}
  # The divider's resistors are drawn as the wires that they replace.
  Lower: {type: 18 kΩ resistor, colors: [GY], show_wirecount: false, show_name: false}
  Upper: {type: 10 kΩ resistor, colors: [GY], show_wirecount: false, show_name: false}

connections:
  - [Pi: [1, 3, 5, 9], I2C: [1, 2, 3, 4], Screen: [VCC, SDA, SCL, GND]]
  - [Pi: [11, 13, 15, 14], Switches: [1, 2, 3, 4], Buttons: [ROLL, GIVE, PUSH, GND]]
  - [Pi: [29, 31, 33, 35, 36, 38, 40], Matrix: [1, 2, 3, 4, 5, 6, 7], Keypad: [1, 2, 3, 4, 5, 6, 7]]
  - [Pi: [32, 34], Click: [1, 2], Buzzer: [plus, minus]]
  - [Pi: [6, 8], Serial: [1, 2], Printer: [GND, RX]]
  - [Pi: [10], Serial: [3], Joint: [1]]
  - [Pi: [20], Lower: [1], Joint: [1]]
  - [Joint: [1], Upper: [1], Printer: [TX]]
  - [Screen: [VCC, GND, RES], Legs: [1, 2, 3], Reset: [VCC, GND, RES]]
  - [USB: [port], Lead: [1], Stick: [socket]]
