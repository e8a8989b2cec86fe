// The rollbox case, in millimetres. x runs to the right, y away from the player and z up.
// Clones vary: measure your parts, change the numbers, and run `make case`, which checks the fit.

part = "assembled"; // [assembled, tray, panel, shield, clashes]
pi = "zero";        // [zero, full]

/* [Case] */
size = [210, 180, 68]; // the tray, outside
wall = 2.4;
panel_thickness = 3;   // snap-in buttons need 2 to 4
corner = 6;
play = 0.3;            // added to each side of an opening
screw_pilot = 2.6;     // for 3 mm self-tapping screws
screw_hole = 3.4;
post = 9;

/* [Printer] */
printer_at = [70, 137];
printer_body = [103.3, 57.3, 50];
printer_flange = [111, 65, 7];
printer_clamp = 7;     // room at each end for its clamps
printer_plugs = 12;    // room under it for its plugs

/* [Screen] */
screen_at = [66, 76];
screen_window = [57, 30];
screen_board = [72, 44, 6];
screen_offset = [0, 0]; // the board's centre, from the window's

/* [Buttons] */
buttons_at = [66, 33];
button_hole = 30;
button_pitch = 39;
button_rim = 35;
button_depth = 45;     // with tags and wires

/* [Keypad] */
keypad_at = [165, 62];
keypad = [70, 77];
ribbon_slot = [22, 4];
shield_height = 60;
shield_roof = 40;      // how far the roof reaches forward

/* [Buzzer and power] */
buzzer_at = [165, 150];
buzzer_size = 12;
jack_x = 165;
jack_hole = 11;
jack_depth = 25;

/* [USB socket, in the right wall] */
usb_y = 135;
usb_opening = [15, 8];
usb_screws = 29;       // between the centres of its two screws
usb_body = [38, 12, 35]; // across its ears, high, and deep

/* [Pi] */
pi_y = 51;             // its header edge
pi_standoff = 6;
pi_pilot = 2.1;        // for 2.5 mm self-tapping screws
pi_plug = 35;          // room for the power plug, and for the USB socket's
card_opening = [26, 22];

/* [Hidden] */
$fn = 48;
nudge = 0.05;
top = size.z + panel_thickness;
labels = ["ROLL", "GIVE", "PUSH"];
inset = wall + post / 2 - 0.5;
posts = [for (x = [inset, size.x - inset], y = [inset, size.y - inset]) [x, y]];
shield_inside = keypad + [3, 3];
tab = 14;

// The Pi lies with its card at the right wall and its header towards the player.
pi_board = pi == "zero" ? [65, 30] : [85, 56];
pi_card_y = pi == "zero" ? 13 : 28;
pi_edge = size.x - wall - 1;
pi_z = wall + pi_standoff;
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi_board.y - 3.5]) [pi_edge - x, pi_y + y]];

function button_at(n) = buttons_at + [(n - 1) * button_pitch, 0];

module block(at, area, z, height) translate([at.x - area.x / 2, at.y - area.y / 2, z]) cube([area.x, area.y, height]);
module rod(at, diameter, z, height) translate([at.x, at.y, z]) cylinder(d = diameter, h = height);
function loose(area, by = play) = [area.x + 2 * by, area.y + 2 * by];
module outline(shrink = 0) translate([corner, corner]) offset(corner - shrink) square([size.x, size.y] - 2 * [corner, corner]);
module along_jack(diameter, from, length) translate([jack_x, from, size.z / 2]) rotate([-90, 0, 0]) cylinder(d = diameter, h = length);
// Its children stand on the inside of the right wall, behind the USB socket, with x along the wall and z outwards.
module at_usb() translate([size.x - wall, usb_y, size.z / 2]) rotate([90, 0, 90]) children();
module engraving(at, words, height)
    translate([at.x, at.y, top - 0.6]) linear_extrude(1)
        text(words, size = height, font = "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 12);

module tray() difference() {
    union() {
        difference() {
            linear_extrude(size.z) outline();
            translate([0, 0, wall]) linear_extrude(size.z) outline(wall);
        }
        for (at = posts) rod(at, post, 0, size.z);
        for (at = pi_holes) rod(at, 5.5, 0, pi_z);
    }
    for (at = posts) rod(at, screw_pilot, size.z - 14, 15);
    for (at = pi_holes) rod(at, pi_pilot, 1, pi_z);
    // Open through the floor's edge too, so that a finger and thumb can pinch the card.
    block([size.x, pi_y + pi_card_y], [2 * wall + 4, card_opening.x], -1, card_opening.y + 1);
    along_jack(jack_hole + 2 * play, size.y - wall - 1, wall + 2);
    at_usb() {
        block([0, 0], loose(usb_opening), -1, wall + 2);
        for (side = [-1, 1]) rod([side * usb_screws / 2, 0], screw_hole, -1, wall + 2);
    }
    for (x = [20 : 10 : 130]) block([x, size.y], [3, 3 * wall], 12, size.z - 30);
    for (y = [20 : 10 : 100]) block([0, y], [3 * wall, 3], 12, size.z - 30);
}

module shield_tabs(by = 0, z = size.z, height = panel_thickness + nudge)
    for (side = [-1, 1], along = [-1, 1])
        block(keypad_at + [side * (shield_inside.x + wall) / 2, along * keypad.y / 4], loose([wall, tab], by), z, height);

module panel() difference() {
    union() {
        translate([0, 0, size.z]) linear_extrude(panel_thickness) outline();
        // Underneath: a fence that centres the screen, open at the middle of each side for its pins.
        difference() {
            block(screen_at + screen_offset, loose(screen_board, play + 1.6), size.z - screen_board.z, screen_board.z + nudge);
            for (area = [loose(screen_board), [screen_board.x - 14, size.y], [size.x, screen_board.y - 14]])
                block(screen_at + screen_offset, area, 0, top);
        }
        difference() {
            rod(buzzer_at, buzzer_size + 4, size.z - 5, 5 + nudge);
            rod(buzzer_at, buzzer_size + 2 * play, 0, top);
        }
    }
    block(printer_at, loose(printer_body), 0, top + 1);
    hull() {
        block(screen_at, screen_window, size.z - 0.5, 0.5);
        block(screen_at, loose(screen_window, panel_thickness), top, nudge);
    }
    for (n = [0 : 2]) {
        rod(button_at(n), button_hole + play, 0, top + 1);
        engraving(button_at(n) - [0, button_rim / 2 + 7], labels[n], 6);
    }
    block(keypad_at - [0, (keypad.y + ribbon_slot.y) / 2], ribbon_slot, 0, top + 1);
    shield_tabs(play, 0, top + 1);
    rod(buzzer_at, 3, 0, top + 1);
    engraving(buzzer_at - [0, 20], "rollbox", 10);
    for (at = posts) rod(at, screw_hole, 0, top + 1);
}

// Three walls and a roof. Only the player in front can see the keys.
module shield() {
    outside = loose(shield_inside, wall);
    front = keypad_at.y - shield_inside.y / 2;
    back = keypad_at.y + outside.y / 2;
    difference() {
        translate([keypad_at.x - outside.x / 2, 0, top]) rotate([90, 0, 90]) linear_extrude(outside.x)
            polygon([[front, 0], [back, 0], [back, shield_height], [back - shield_roof, shield_height], [front, shield_height * 0.6]]);
        block(keypad_at - [0, 1], shield_inside + [0, 2], top - 1, shield_height - wall + 1);
    }
    shield_tabs();
}

// The room that each bought part needs, a little clear of the faces that it rests on.
bought_count = 11;
module bought(n) {
    if (n <= 2) color(["White", "RoyalBlue", "Crimson"][n]) {
        rod(button_at(n), button_rim, top + nudge, 3);
        rod(button_at(n), button_hole - 5, top, 7);
        rod(button_at(n), button_hole, size.z - button_depth, button_depth + panel_thickness + 1);
        rod(button_at(n), button_rim, size.z - 8, 8 - nudge);
    }
    if (n == 3) color("DimGray") {
        block(printer_at, printer_flange, top + nudge, printer_flange.z);
        block(printer_at, printer_body, top - printer_body.z - printer_plugs, printer_body.z + printer_plugs + 1);
        block(printer_at, [printer_body.x + 2 * printer_clamp, 20], top - printer_body.z, printer_body.z - panel_thickness - nudge);
    }
    if (n == 4) color("Black") block(screen_at + screen_offset, screen_board, size.z - screen_board.z - nudge, screen_board.z);
    if (n == 5) {
        color("DimGray") block(keypad_at, keypad, top + nudge, 1);
        color("White") for (x = [-1 : 1], y = [-1.5 : 1.5]) block(keypad_at + [x * 20, y * 17.5], [14, 12], top + 0.5, 1);
    }
    if (n == 6) color("ForestGreen") {
        // The board with its sockets and jumper plugs, then its power plug, then the USB socket's plug.
        translate([pi_edge - pi_board.x - 3, pi_y, pi_z + nudge]) cube([pi_board.x + 3, pi_board.y, 28]);
        translate([pi_edge - (pi == "zero" ? 61 : 18), pi_y + pi_board.y - 1, pi_z + nudge]) cube([14, pi_plug, 8]);
        if (pi == "zero") translate([pi_edge - 48, pi_y + pi_board.y - 1, pi_z + nudge]) cube([13, pi_plug, 8]);
        else translate([pi_edge - pi_board.x - 2 - pi_plug, pi_y, pi_z + nudge]) cube([pi_plug, pi_board.y, 18]);
    }
    // The card's way out: above the board on a Zero, below it on the others.
    if (n == 7) color("Black") block([pi_edge + nudge + 3, pi_y + pi_card_y], [6, 11], pi_z + (pi == "zero" ? 2 : -2), 1);
    if (n == 8) color("Black") rod(buzzer_at, buzzer_size, size.z - 10, 10 - nudge);
    if (n == 9) color("Silver") along_jack(jack_hole, size.y - jack_depth, jack_depth + 2);
    if (n == 10) color("Black") at_usb() {
        block([0, 0], usb_body, -usb_body.z - nudge, usb_body.z);
        block([0, 0], [12, 4.5], -1, wall + 1);
    }
}

module piece(n) {
    if (n < bought_count) bought(n);
    if (n == bought_count) color("SlateGray") translate([0, 0, -nudge / 2]) tray();
    if (n == bought_count + 1) color("Wheat") panel();
    if (n == bought_count + 2) color("Chocolate") translate([0, 0, nudge / 2]) shield();
}
last = bought_count + 2;

if (part == "assembled") {
    for (n = [0 : last]) piece(n);
    color("White") translate([printer_at.x - 29, printer_at.y + 18, top + printer_flange.z]) rotate([-15, 0, 0]) cube([58, 0.4, 40]);
}
// Each part lies as it is printed, with no supports.
if (part == "tray") tray();
if (part == "panel") translate([size.x, 0, top]) rotate([0, 180, 0]) panel();
if (part == "shield") translate([0, -size.z, keypad_at.y + shield_inside.y / 2 + wall]) rotate([-90, 0, 0]) shield();
// Wherever two pieces overlap. This is empty when everything fits.
if (part == "clashes") for (n = [1 : last]) intersection() {
    piece(n);
    for (other = [0 : n - 1]) piece(other);
}
