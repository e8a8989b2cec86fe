// What the GM sees and presses. Words reach the page only as text nodes and as the values of fields.

const MOST_OPEN = 12; // With more characters than this, their sheets start folded, and are drawn when opened.
const GAME = { label: "Game", choices: GIVEN.games.map(game => [game.name, game.title]) };

const byId = id => document.getElementById(id);
const cards = new Map();
let lastId = 0;
let lastSaved;
let saveWasRefused = false; // Until it is, a field is not marked for being empty.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function button(words, onclick, attributes = {}) {
  return Object.assign(element("button", { type: "button", ...attributes }, words), { onclick });
}

function capitalised(words) {
  return words[0].toUpperCase() + words.slice(1);
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function isShown(fault) {
  return Boolean(fault) && (saveWasRefused || fault !== MISSING);
}

function controlFor(input, text) {
  let control;
  if (input.choices?.length) {
    const choices = input.choices.some(([value]) => String(value) === text) ? input.choices : [[text, text], ...input.choices];
    control = element("select", {}, ...choices.map(([value, words]) => new Option(words || input.label, value)));
  } else {
    const attributes = { dir: "auto", autocomplete: "off", spellcheck: false, placeholder: input.example ?? "" };
    control = input.lines ? element("textarea", { ...attributes, rows: 6 }) : element("input", attributes);
    // A phone's pad of digits has no minus and no slash.
    if (input.numbers?.[0] >= 0 && !input.with_maximum) control.inputMode = "numeric";
    if (input.shapes?.length) control.setAttribute("autocapitalize", "off");
  }
  return Object.assign(control, { id: `field-${++lastId}`, value: text });
}

function labelled({ control, input }) {
  return element("div", {}, element("label", { for: control.id }, input.label), control);
}

/** One sheet on the page, under a heading that folds it. */
class Card {
  fields = [];

  constructor(sheet, open) {
    this.sheet = sheet;
    [this.title, this.about, this.mark] = [element("bdi"), element("small"), element("span", { class: "fault" })];
    this.warning = element("p", { class: "warning" });
    this.inside = element("div", { class: "inside" });
    this.summary = element("summary", {}, this.title, " ", this.about, " ", this.mark);
    this.node = element("details", { class: "sheet" }, this.summary, this.inside);
    this.node.addEventListener("toggle", () => this.node.open && this.open());
    cards.set(sheet, this);
    if (open) this.open();
  }

  open() {
    this.node.open = true;
    if (!this.inside.hasChildNodes()) this.draw();
  }

  draw() {
    this.fields = [];
    this.groups = element("div", { class: "groups" });
    if (this.sheet.removed) {
      const fate = this.sheet.saved ? "They leave the table. The box keeps their sheet, in case they come back." : "";
      this.inside.replaceChildren(element("p", { class: "note" }, fate), this.removal("Put back"));
    } else if (this.sheet === table) {
      this.inside.replaceChildren(...this.settings(), this.groups);
    } else {
      this.inside.replaceChildren(...this.identity(), this.groups, this.removal("Remove character"));
    }
    this.drawGroups();
  }

  removal(words) {
    const toggle = () => {
      this.sheet.removed = !this.sheet.removed;
      this.draw();
      edited(this.sheet);
      this.inside.querySelector("input, button").focus();
    };
    return element("div", { class: "actions" }, button(words, toggle));
  }

  /** `owner` is the row or the sheet that notes this input's faults. */
  field(owner, input, text, take) {
    const control = controlFor(input, text);
    const message = element("p", { class: "fault", id: `${control.id}-fault` });
    control.setAttribute("aria-describedby", message.id);
    // Some browsers' lists give only the second of these events.
    control.oninput = control.onchange = () => {
      if (control.value === text) return;
      take((text = control.value));
      edited(this.sheet);
    };
    this.fields.push({ owner, input, control, message });
    return this.fields.at(-1);
  }

  rowField(group, row, input) {
    return this.field(row, input, row.text(group, input), text => row.typed.set(slotOf(group, input), text));
  }

  /** Fields side by side, with their messages underneath, where there is room for a sentence. */
  together(layout, fields) {
    return [element("div", { class: layout }, ...fields.map(labelled)), ...fields.map(each => each.message)];
  }

  settings() {
    const name = this.field(table, CAMPAIGN, table.name, text => (table.name = text));
    return [...this.together("who", [name, this.field(table, GAME, table.game, changeGame)]), this.warning];
  }

  identity() {
    const { sheet } = this;
    const name = this.field(sheet, NAME, sheet.name, text => (sheet.name = text));
    const seat = this.field(sheet, SEAT, String(sheet.seat ?? ""), text => (sheet.seat = text ? Number(text) : null));
    return [...this.together("who", [name, seat]), this.warning];
  }

  drawGroups() {
    if (!this.groups || this.sheet.removed) return;
    this.groups.replaceChildren(...groupsToShow(this.sheet).map(group => this.group(group)));
    this.refresh();
  }

  group(group) {
    const title = capitalised(group.key);
    const node = element("div", { class: "group" });
    if (group.single) {
      node.classList.add("single");
    } else {
      node.setAttribute("role", "group");
      node.setAttribute("aria-label", title);
      node.append(element("h3", {}, title));
    }
    const rows = this.sheet.rows(group.key);
    const fixed = group.fixed.map(([name, input]) => {
      if (!rows.some(row => row.name === name)) rows.push(new Row(name));
      return this.rowField(group, rows.find(row => row.name === name), input);
    });
    const hasLongLabels = fixed.some(({ input }) => input.label.length > 12);
    node.append(...this.together(hasLongLabels ? "fields wide" : "fields", fixed));
    const others = rows.filter(row => !row.fixedInput(group) && (row.value !== undefined || row.typed.size));
    const hint = element("p", { class: "note" }, group.hint);
    // Advice on how to fill in a row would only be clutter until there is one.
    hint.hidden = !group.hint || !(fixed.length || others.length);
    node.append(hint, ...others.map(row => this.row(group, row)));
    if (group.naming.length) node.append(this.adder(group, hint));
    return node;
  }

  adder(group, hint) {
    const add = button(`+ Add ${group.singular}`, () => {
      const row = new Row();
      this.sheet.rows(group.key).push(row);
      hint.hidden = !group.hint;
      add.before(this.row(group, row));
      add.previousSibling.querySelector("input, select").focus();
    }, { class: "quiet" });
    return add;
  }

  row(group, row) {
    const naming = (group.naming.length ? group.naming : [NAME]).map(input => this.rowField(group, row, input));
    const [value, ...more] = group.parts.map(input => this.rowField(group, row, input));
    const remove = button("\u00d7", () => this.removeRow(group, row, node), { class: "quiet", title: "Remove" });
    const line = element("div", { class: "line" }, ...[...naming, value].map(each => each.control), remove);
    const node = element("div", { class: "row" }, line, ...[...naming, value].map(each => each.message));
    const relabel = () => {
      const name = naming.map(each => each.control.value.trim()).filter(Boolean).join(": ");
      value.control.setAttribute("aria-label", name || value.input.label);
      remove.setAttribute("aria-label", `Remove ${name || group.singular}`);
    };
    relabel();
    line.oninput = line.onchange = relabel;
    for (const { control, input } of naming) {
      control.setAttribute("aria-label", `${capitalised(group.singular)} ${input.label.toLowerCase()}`);
      control.placeholder = input.label;
      control.readOnly = input === NAME;
    }
    value.control.classList.add("value");
    value.control.placeholder ||= value.input.label;
    const kept = row.partsWithNoField(group);
    if (kept.length) {
      value.control.readOnly = true;
      node.append(element("p", { class: "note" }, `This has ${kept.join(" and ")}, so it is kept as it is.`));
    } else if (more.length) {
      const fold = element("details", {}, element("summary", {}, group.more), ...this.together("fields wide", more));
      fold.open = more.some(each => each.control.value);
      node.append(fold);
    }
    return node;
  }

  removeRow(group, row, node) {
    const rows = this.sheet.rows(group.key);
    rows.splice(rows.indexOf(row), 1);
    node.parentNode.querySelector(":scope > button")?.focus();
    node.remove();
    edited(this.sheet);
  }

  /** Brings its heading and its marks up to date, and leaves what is being typed alone. */
  refresh() {
    const { sheet } = this;
    setText(this.title, sheet === table ? "The table" : tidy(sheet.name) || "New character");
    setText(this.about, sheet === table ? "" : placeOf(sheet));
    setText(this.mark, sheet.allFaults.some(isShown) ? "Needs fixing" : "");
    setText(this.warning, warningFor(sheet));
    this.node.classList.toggle("removed", sheet.removed);
    for (const { owner, input, control, message } of this.fields) {
      const fault = owner.faults.get(input);
      control.setAttribute("aria-invalid", isShown(fault));
      setText(message, isShown(fault) ? `${input.label}: ${fault}` : "");
    }
  }
}

/** Another game's group is out of sight, unless it has a value that the box would now refuse. */
function groupsToShow(sheet) {
  const everyGames = GIVEN.games.flatMap(game => game.groups).filter(group => group.inEveryGame);
  const keys = new Set([...gameCalled(table.game).groups, ...everyGames].map(group => group.key));
  const belongs = group => (sheet === table ? group.forTable : group.forCharacters);
  const faulty = [...sheet.groups.keys()].filter(key => sheet.rows(key).some(row => row.faults.size));
  const groups = new Set([...[...keys].map(groupCalled).filter(belongs), ...faulty.map(groupCalled)]);
  // What the game itself asks for comes before what any game may have.
  const isShared = group => group.inEveryGame || GIVEN.games.every(game => game.groups.some(each => each.key === group.key));
  return [...groups].sort((one, other) => isShared(one) - isShared(other));
}

function placeOf(sheet) {
  if (sheet.removed) return "Removed";
  return sheet.seat === null ? "NPC" : `Seat ${sheet.seat}`;
}

/** Of an edit that is allowed, but does more than it may seem to. */
function warningFor(sheet) {
  if (sheet === table) {
    const name = nameKey(table.name);
    if (!GIVEN.origin) return name || !characters.length ? "" : "With no name here, these sheets go into the campaign that the box has open.";
    if (!name || name === nameKey(GIVEN.campaign)) return "";
    return "A new name here can start a separate campaign with these sheets. To rename this one, press # 0 0 6 on the box instead.";
  }
  if (sheet.saved?.seat === null && sheet.seat !== null) {
    return "A seat makes this NPC a player, whose sheet is no secret. To seat an NPC for a scene, use the box's menu.";
  }
  if (!sheet.saved && namesOfTheAway().has(nameKey(sheet.name))) return "The box already has a sheet under this name, so it takes this for the same character.";
  return "";
}

function changeGame(name) {
  table.game = name;
  for (const [sheet, card] of cards) {
    sheet.read();
    card.drawGroups();
  }
}

function say(words, isFault = false) {
  setText(byId("status"), words);
  byId("status").classList.toggle("fault", isFault);
}

function hasUnsavedEdits() {
  return tableFile() !== lastSaved;
}

function refresh() {
  checkWhoIsWho();
  for (const card of cards.values()) card.refresh();
  byId("nobody").hidden = characters.length > 0;
  byId("fold").hidden = characters.length < 2;
}

function edited(sheet) {
  sheet.read();
  refresh();
  byId("next").hidden = true;
  say(hasUnsavedEdits() ? "You have edits that are not saved." : "");
}

function addCharacter(seat) {
  const sheet = new Sheet(null, "", seat);
  characters.push(sheet);
  const card = new Card(sheet, true);
  byId("characters").append(card.node);
  edited(sheet);
  card.node.scrollIntoView();
  card.inside.querySelector("input").focus();
}

function addPlayer() {
  const free = GIVEN.seats.find(([seat]) => !present().some(sheet => sheet.seat === seat));
  if (free) addCharacter(free[0]);
  else say("Every seat is taken. Remove a player first, or add an NPC.", true);
}

function showFirstFault(faulty) {
  const count = faulty.flatMap(card => card.sheet.allFaults).length;
  saveWasRefused = true;
  refresh();
  faulty[0].open();
  const control = faulty[0].node.querySelector("[aria-invalid=true]");
  control.closest("details").open = true;
  control.focus();
  control.scrollIntoView({ block: "center" });
  say(`Not saved. ${count === 1 ? "One field needs" : `${count} fields need`} fixing first.`, true);
}

function save() {
  const faulty = [...cards.values()].filter(card => card.sheet.allFaults.length);
  if (faulty.length) return showFirstFault(faulty);
  // A browser may add .txt to a file that is said to be text.
  const file = new Blob([tableFile()], { type: "application/octet-stream" });
  const fault = wholeFileFault(file);
  if (fault) return say(`Not saved. ${fault}`, true);
  element("a", { href: URL.createObjectURL(file), download: "table.toml" }).click();
  lastSaved = tableFile();
  saveWasRefused = false;
  say("table.toml is in your downloads.");
  byId("next").hidden = false;
  byId("next").focus();
}

function fillInAdvice() {
  const { origin } = GIVEN;
  const applies = { saved: origin, blank: !origin, kept: origin?.kept };
  const words = { folder: origin?.folder, kept: origin?.kept, listed: origin?.folder.split("/").at(-1) ?? "table.toml" };
  for (const node of document.querySelectorAll("[data-when]")) node.hidden = !applies[node.dataset.when];
  for (const node of document.querySelectorAll("[data-says]")) node.textContent = words[node.dataset.says] ?? "";
  if (GIVEN.campaign) document.title = `${GIVEN.campaign}: the GM's sheets`;
}

function start() {
  fillInAdvice();
  for (const sheet of [table, ...characters]) sheet.read();
  lastSaved = tableFile();
  const rank = sheet => SEAT.choices.findIndex(([seat]) => seat === sheet.seat);
  const players = characters.filter(sheet => sheet.seat !== null).sort((one, other) => rank(one) - rank(other));
  const inOrder = [...players, ...characters.filter(sheet => sheet.seat === null)];
  byId("table").append(new Card(table, true).node);
  byId("characters").append(...inOrder.map(sheet => new Card(sheet, characters.length <= MOST_OPEN).node));
  refresh();

  byId("add-player").onclick = addPlayer;
  byId("add-npc").onclick = () => addCharacter(null);
  byId("save").onclick = save;
  byId("fold").onclick = () => characters.forEach(sheet => (cards.get(sheet).node.open = false));
  byId("close").onclick = () => {
    byId("next").hidden = true;
    byId("save").focus();
  };
  // The browser's own Ctrl+S would save the page, without the edits.
  addEventListener("keydown", event => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  addEventListener("beforeunload", event => {
    if (hasUnsavedEdits()) event.preventDefault();
  });
}

start();
