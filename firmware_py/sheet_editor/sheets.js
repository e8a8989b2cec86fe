// The sheets while they are edited, what is wrong with them, and the table file that they come to.

const GIVEN = JSON.parse(document.getElementById("given").textContent);
const NAME = { label: "Name", longest: GIVEN.most.name };
const MISSING = "Fill this in.";

/** The box looks for a key among the groups of the game that is on, and then among the others'. */
function groupCalled(key) {
  const games = [gameCalled(table.game), ...GIVEN.games];
  return games.flatMap(game => game.groups).find(group => group.key === key);
}

function gameCalled(name) {
  return GIVEN.games.find(game => game.name === name);
}

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value === "object") return inlineTable(Object.entries(value));
  // TOML reads a number or a string as JSON writes it.
  return JSON.stringify(value);
}

function pair([key, value]) {
  return `${/^[\w-]+$/.test(key) ? key : toml(key)} = ${toml(value)}`;
}

function inlineTable(pairs) {
  return `{ ${pairs.map(pair).join(", ")} }`;
}

/** Which field of a row an input is. Two games may share a group, so this outlasts a change of game. */
function slotOf(group, input) {
  return group.naming.includes(input) ? group.naming.indexOf(input) : input.part;
}

/** One named value. `name` and `value` are as the box saved them, and `typed` has the fields since changed. */
class Row {
  constructor(name, value) {
    Object.assign(this, { name, value, typed: new Map(), faults: new Map() });
  }

  /** The input of a name that is the game's own. */
  fixedInput(group) {
    return group.fixed.find(([name]) => name === this.name)?.[1];
  }

  get hasParts() {
    return typeof this.value === "object" && !Array.isArray(this.value);
  }

  /** The keys of its parts that have no field. With any, it is kept as it is. */
  partsWithNoField(group) {
    const keys = this.hasParts ? Object.keys(this.value) : [];
    return keys.filter(key => !group.parts.some(input => input.part === key));
  }

  text(group, input) {
    if (input === NAME) return this.name;
    if (this.typed.has(slotOf(group, input))) return this.typed.get(slotOf(group, input));
    if (group.naming.includes(input)) {
      const name = this.name ?? "";
      const pieces = group.naming.length > 1 ? name.match(/([^:]*):? ?(.*)/).slice(1) : [name];
      return pieces[group.naming.indexOf(input)];
    }
    if (this.hasParts) return String(this.value[input.part] ?? "");
    if (group.parts.indexOf(input) > 0) return "";
    return Array.isArray(this.value) ? this.value.join("\n") : String(this.value ?? "");
  }

  /** Gives its name and value for the file, or nothing if it is empty, and notes its `faults`. */
  read(group) {
    this.faults.clear();
    const fixed = this.fixedInput(group);
    const [naming, parts] = fixed ? [[], [fixed]] : [group.naming, group.parts];
    if (![...naming, ...parts].some(input => tidy(this.text(group, input)))) return undefined;
    const [names, values] = [naming, parts].map(inputs => this.readAll(group, inputs));
    this.checkTogether(parts, values);
    const isRetyped = inputs => inputs.some(input => this.typed.has(slotOf(group, input)));
    const name = isRetyped(naming) ? [...names.values()].join(": ") : this.name;
    if (!isRetyped(parts)) return [name ?? "", this.value ?? ""];
    if (values.size <= 1) return [name ?? "", values.get(parts[0]) ?? ""];
    return [name ?? "", Object.fromEntries([...values].map(([input, value]) => [input.part, value]))];
  }

  readAll(group, inputs) {
    const values = new Map();
    for (const input of inputs) {
      const text = this.text(group, input);
      const { value, fault } = readField(input, text);
      // What is wrong is never saved, but it still counts as an edit.
      if (tidy(text)) values.set(input, value ?? text);
      else if (!input.optional) this.faults.set(input, MISSING);
      if (fault) this.faults.set(input, fault);
    }
    return values;
  }

  checkTogether(parts, values) {
    for (const input of parts.filter(each => values.has(each) && !this.faults.has(each))) {
      const needed = parts.find(other => input.needs && other.part === input.needs);
      const rival = parts.find(other => input.excludes.includes(other.part) && values.has(other));
      if (needed && !values.has(needed)) this.faults.set(input, `This needs "${needed.label}" too.`);
      if (rival) this.faults.set(input, `Fill in this or "${rival.label}", but not both.`);
    }
  }
}

/** What is wrong with a name that the GM gave, among the names of all the `others` of its kind on the sheet. */
function namingFault(group, name, others) {
  const fixed = group.fixed.map(([each]) => each);
  const namesake = fixed.find(each => nameKey(each) === nameKey(name));
  if (namesake) return `${namesake} has a field of its own, above.`;
  if (others.has(nameKey(name))) return "Another of these has the same name.";
  const stem = (group.naming.length > 1 ? name.split(":")[0] : name).toLowerCase();
  if (!group.likeness || fixed.some(each => each.toLowerCase() === stem)) return undefined;
  const lacking = fixed.filter(each => !others.has(nameKey(each)));
  const close = lacking.find(each => likeness(each.toLowerCase(), stem) >= group.likeness);
  return close && `This looks like a misspelling of ${close}. If it is not, give ${close} a score too.`;
}

/** A group's line of the file, or nothing if it has no values. */
function readGroup(group, rows) {
  const filled = rows.map(row => [row, row.read(group)]).filter(([, read]) => read);
  if (!filled.length) return undefined;
  const names = new Set(filled.filter(([row]) => row.fixedInput(group)).map(([row]) => nameKey(row.name)));
  for (const [row, [name]] of filled.filter(([row]) => !row.fixedInput(group))) {
    const isNamed = !group.naming.some(input => row.faults.has(input));
    const fault = isNamed && namingFault(group, name, names);
    names.add(nameKey(name));
    if (!group.naming.length) row.faults.set(NAME, "This game has no such value. Remove it.");
    else if (fault) row.faults.set(group.naming.at(-1), fault);
    else if (names.size > GIVEN.most.values) row.faults.set(group.naming[0], `A sheet has room for ${GIVEN.most.values} of these.`);
  }
  const pairs = filled.map(([, read]) => read);
  return `${group.key} = ${group.single ? toml(pairs[0][1]) : inlineTable(pairs)}`;
}

/** A character's sheet, or the table's own. `saved` is what the box gave, which a new character lacks. */
class Sheet {
  constructor(saved, name, seat) {
    Object.assign(this, { saved, name, seat, removed: false, faults: new Map(), groups: new Map() });
    for (const [key, pairs] of saved?.values ?? []) this.groups.set(key, pairs.map(each => new Row(...each)));
  }

  rows(key) {
    if (!this.groups.has(key)) this.groups.set(key, []);
    return this.groups.get(key);
  }

  /** Works out its `lines` of the file, after an edit. */
  read() {
    const groups = [...this.groups].map(([key, rows]) => readGroup(groupCalled(key), rows));
    this.lines = [...this.heading(), ...groups.filter(Boolean)].join("\n");
    this.linesAtFirst ??= this.lines;
  }

  heading() {
    const name = this.name === this.saved?.name ? this.name : tidy(this.name);
    const keys = Object.entries({ name, id: this.saved?.id ?? null, seat: this.seat });
    return [this.seat === null ? "[[npc]]" : "[[character]]", ...keys.filter(([, value]) => value !== null).map(pair)];
  }

  /** Only a sheet that was edited is written afresh, and then its comments go above it. */
  get text() {
    if (this.saved && this.lines === this.linesAtFirst) return this.saved.text;
    return [...(this.saved?.comments ?? []), this.lines].join("\n");
  }

  get allFaults() {
    if (this.removed) return [];
    return [this, ...[...this.groups.values()].flat()].flatMap(each => [...each.faults.values()]);
  }
}

class TableSheet extends Sheet {
  game = GIVEN.game;

  heading() {
    const keys = Object.entries({ campaign: tidy(this.name), game: this.game });
    return keys.filter(([, value]) => value).map(pair);
  }
}

const table = new TableSheet(GIVEN.sheets[0], GIVEN.campaign, null);
const characters = GIVEN.sheets.slice(1).map(saved => new Sheet(saved, saved.name, saved.seat));
const SEAT = { label: "Seat", choices: [["", "None: an NPC"], ...GIVEN.seats] };
const CAMPAIGN = { ...NAME, label: "Campaign" };

function present() {
  return characters.filter(sheet => !sheet.removed);
}

/** The names that the box holds for those who are away, or who will be. */
function namesOfTheAway() {
  const leaving = characters.filter(sheet => sheet.removed && sheet.saved).map(sheet => sheet.saved.name);
  return new Set([...(GIVEN.origin?.away ?? []), ...leaving].map(nameKey));
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Notes the faults of names and seats, which depend on everyone else's. */
function checkWhoIsWho() {
  const names = tally(present().map(sheet => nameKey(sheet.name)));
  const seats = tally(present().map(sheet => sheet.seat));
  const away = namesOfTheAway();
  for (const sheet of [table, ...characters]) sheet.faults.clear();
  const tooLong = readField(CAMPAIGN, table.name).fault;
  if (tooLong) table.faults.set(CAMPAIGN, tooLong);
  for (const sheet of present()) {
    const key = nameKey(sheet.name);
    let { fault } = readField(NAME, sheet.name);
    if (!key) fault = MISSING;
    else if (names.get(key) > 1) fault = "Another character has this name.";
    else if (sheet.saved && away.has(key)) fault = "A character who is away or removed still has this name.";
    if (fault) sheet.faults.set(NAME, fault);
    if (sheet.seat !== null && seats.get(sheet.seat) > 1) sheet.faults.set(SEAT, "Another player has this seat.");
  }
}

// The box compares a file with the last that it loaded under the same stamp. This page forgets its edits when
// it is closed, so under the bare stamp a second visit's file would seem to undo the first's.
const VISIT = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

function tableFile() {
  const stamp = GIVEN.origin ? [pair(["saved", GIVEN.origin.stamp + VISIT])] : [];
  const orphans = characters.filter(sheet => sheet.removed).flatMap(sheet => sheet.saved?.comments ?? []);
  const sections = [[...stamp, table.text].join("\n"), ...present().map(sheet => sheet.text), orphans.join("\n")];
  return sections.filter(Boolean).join("\n\n") + "\n";
}

/** What is wrong with the file as a whole, if anything. */
function wholeFileFault(file) {
  if (present().length > GIVEN.most.characters) return `The box has room for ${GIVEN.most.characters} characters. Remove some.`;
  if (file.size > GIVEN.most.bytes) return `The box takes a file of up to ${GIVEN.most.bytes / 1024} KB. Remove some characters or values.`;
  return undefined;
}
