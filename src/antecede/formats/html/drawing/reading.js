// A result, indexed for drawing. Spans count characters as Python does, not UTF-16 units.

const PRONOUN = new RegExp(
  "^(i|me|mine|we|us|you|he|him|his|she|hers?|its?|they|them|(y?our|their)s?|my|" +
    "(my|y?our|him|her|it|them)sel(f|ves))$",
  "i",
);
const COLOURS = 7;

export function keyOf(span) {
  return span ? `${span[0]}-${span[1]}` : "";
}

export function colourOf(entity) {
  return entity === null || entity === undefined ? "grey" : `c${entity % COLOURS}`;
}

// The words on one line, cut in the middle if they are many.
function shortened(words, most) {
  const letters = Array.from(words.replace(/\s+/g, " "));
  if (letters.length <= most) return letters.join("") || "∅";
  const tail = Math.floor(most / 3);
  const start = letters.slice(0, most - tail).join("");
  const end = letters.slice(-tail).join("");
  return `${start.replace(/ \S*$/, " ")}…${end.replace(/^\S* /, " ")}`;
}

export class Reading {
  constructor(view) {
    this.text = view.text;
    this.characters = Array.from(view.text);
    this.boxes = view.boxes;
    this.links = view.links;
    this.entities = view.entities.map((entity, number) => ({ ...entity, number, boxes: [] }));
    this.byKey = new Map();
    for (const box of this.boxes) {
      box.isPronoun = box.span[1] - box.span[0] < 11 && PRONOUN.test(this.slice(box.span));
      this.entities[box.entity]?.boxes.push(box);
      if (!this.box(box.span)) this.byKey.set(keyOf(box.span), box);
    }
    for (const entity of this.entities) {
      const best = entity.boxes.find((box) => !box.isPronoun) ?? entity.boxes[0];
      entity.name = shortened(entity.name ?? this.slice(best.span), 44);
    }
    const linked = this.boxes.filter((box) => box.antecedent);
    this.dependants = Map.groupBy(linked, (box) => keyOf(box.antecedent));
    this.mentions = [...this.byKey.values()];
    this.pronouns = this.mentions.filter((box) => box.isPronoun);
  }

  box(span) {
    return this.byKey.get(keyOf(span));
  }

  slice([start, end]) {
    return this.characters.slice(start, end).join("");
  }

  quote(span, most = 44) {
    return shortened(this.slice(span), most);
  }

  // The few words after a span, which tell one "he" from another.
  sequel([, end]) {
    const words = this.slice([end, end + 16]).replace(/\s+/g, " ");
    return end + 16 < this.characters.length ? `${words.replace(/(?<=.) \S*$/, "")}…` : words;
  }

  // Gold data names no antecedents, so there the entity's previous mention stands in.
  antecedentOf(span) {
    const box = this.box(span);
    if (!box || box.entity === null) return null;
    const fellows = this.entities[box.entity].boxes;
    if (fellows.some((each) => each.antecedent)) return box.antecedent;
    return fellows[fellows.indexOf(box) - 1]?.span ?? null;
  }

  // The later mentions that are linked to this one.
  dependantsOf(span) {
    return this.dependants.get(keyOf(span)) ?? [];
  }

  // The span after or before this one among some boxes, going round at the ends.
  beside(span, step, boxes = this.pronouns) {
    const order = (box) => (span ? box.span[0] - span[0] || span[1] - box.span[1] : step);
    const ahead = boxes.filter((box) => order(box) * step > 0);
    return (ahead.length ? ahead : boxes).at(step > 0 ? 0 : -1)?.span ?? null;
  }
}
