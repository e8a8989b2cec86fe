// Reading what is typed into one field, as rules/inputs.py describes it and rules/reading.py would read it.

/** Text as the box keeps it: accents composed, and control codes made into plain spaces. */
function tidy(text) {
  return text.replace(/\p{Cf}/gu, "").replace(/[\p{C}\p{Z}]+/gu, " ").trim().normalize("NFC");
}

/** Letter case, spacing and Unicode form make no difference to a name. */
function nameKey(name) {
  // A browser has no case folding. Going through capitals comes to the same, but for the dotless i.
  const folded = letter => (letter === "\u0131" ? letter : letter.toLowerCase().toUpperCase().toLowerCase());
  return [...tidy(name).normalize("NFKD")].map(folded).join("").normalize("NFKC").replace(/\s/g, "");
}

/** How alike two words are, from 0 to 1, as Python's difflib has it. */
function likeness(one, other) {
  const [first, second] = [[...one], [...other]];
  return (2 * lettersInCommon(first, second)) / (first.length + second.length);
}

/** The longest run that both have, and then the same for what is before it and for what is after it. */
function lettersInCommon(first, second) {
  let best = { length: 0 };
  for (let i = 0; i < first.length; i++) {
    for (let j = 0; j < second.length; j++) {
      let length = 0;
      while (i + length < first.length && first[i + length] === second[j + length]) length++;
      if (length > best.length) best = { i, j, length };
    }
  }
  const { i, j, length } = best;
  if (!length) return 0;
  const before = lettersInCommon(first.slice(0, i), second.slice(0, j));
  return before + length + lettersInCommon(first.slice(i + length), second.slice(j + length));
}

/** Gives the `value` to write, or a `fault` to show, or neither if the field is empty. */
function readField(input, typed) {
  const text = tidy(typed);
  if (!text) return {};
  if (input.lines) return readPhrases(input, typed);
  if (input.choices?.length) return readChoice(input, text);
  if (input.with_maximum && text.includes("/")) return readWithMaximum(input, text);
  return input.numbers ? readNumber(input, text) : readWords(input, text);
}

function readNumber({ numbers: [low, high] }, text) {
  const value = /^[+-]?[0-9]+$/.test(text) ? Number(text) : NaN;
  if (low <= value && value <= high) return { value };
  return { fault: `Type a whole number from ${low.toLocaleString("en")} to ${high.toLocaleString("en")}.` };
}

function readWithMaximum(input, text) {
  const [now, most, ...others] = text.split("/").map(each => readNumber(input, each.trim()));
  if (others.length || now.fault || most.fault) {
    return { fault: `Type two whole numbers, such as 18/24, of up to ${input.numbers[1].toLocaleString("en")}.` };
  }
  if (most.value < 1) return { fault: "The maximum, after the /, must be at least 1." };
  if (now.value > most.value) return { fault: `${now.value} is more than its maximum of ${most.value}.` };
  return { value: `${now.value}/${most.value}` };
}

function readChoice({ choices }, text) {
  const chosen = choices.find(([value]) => String(value) === text);
  return chosen ? { value: chosen[0] } : { fault: "Pick one from the list." };
}

function readWords({ longest, shapes = [] }, text) {
  const length = [...text].length;
  if (longest && length > longest) return { fault: `This has ${length} characters, and ${longest} is the most.` };
  const misfit = shapes.find(({ pattern, replacing }) => {
    const read = [...text.toLowerCase()].map(letter => replacing?.[letter] ?? letter).join("");
    return !new RegExp(`^(?:${pattern})$`, "u").test(read);
  });
  return misfit ? { fault: misfit.advice } : { value: text };
}

function readPhrases(input, typed) {
  const lines = typed.split("\n").map(tidy);
  for (const [place, line] of lines.entries()) {
    const { fault } = readWords(input, line);
    if (fault) return { fault: `Line ${place + 1}: ${fault}` };
  }
  const value = lines.filter(Boolean);
  if (value.length > input.lines) return { fault: `This has ${value.length} phrases, and ${input.lines} is the most.` };
  return { value };
}
