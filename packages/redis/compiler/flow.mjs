import { Escape, either, heldIn, isSame, NIL } from "./values.mjs";

/** Thrown after code that control does not come back from. */
const UNREACHABLE = Symbol("unreachable");

/** Its fact is `NIL` until something may have been done that cannot be undone. */
const IS_FINAL = {};

/** A fact is the value of a variable, or of a field of an object, or says that an object exists. */
function join(a, b) {
  const facts = new Map();
  for (const cell of new Set([...a.keys(), ...b.keys()])) {
    const owner = cell.object ?? cell;
    if (a.has(owner) && b.has(owner))
      facts.set(cell, either(a.get(cell) ?? NIL, b.get(cell) ?? NIL));
    else if (owner.fields) facts.set(cell, a.get(cell) ?? b.get(cell));
  }
  return facts;
}

/** The code that has been written so far, and the facts that hold at its end. */
export class Flow {
  lines = [];
  facts = new Map([[IS_FINAL, NIL]]);
  /** The variables that stand for fields. They last for the whole function. */
  fields = [];
  #count = 0;

  newName() {
    return `v${++this.#count}`;
  }

  emit(...lines) {
    this.lines.push(...lines);
  }

  /** Ends this path with `line`. */
  leave(line) {
    this.emit(line);
    throw UNREACHABLE;
  }

  markFinal() {
    this.facts = new Map(this.facts).set(IS_FINAL, {});
  }

  giveUp() {
    if (this.facts.get(IS_FINAL) !== NIL)
      throw new Error("A copy could give up when it is too late.");
    this.leave("do return false end");
  }

  /** The value as it is now, whatever changes later. */
  keep(value) {
    if (value.isStable) return value;
    const set = this.newName();
    this.emit({ set, code: value.code, isLocal: true });
    return heldIn(set, value, true);
  }

  declare(value = NIL) {
    const cell = { name: this.newName() };
    this.assign(cell, value, true);
    return cell;
  }

  assign(cell, value, isLocal = false) {
    this.emit({ set: cell.name, code: value.code, isLocal });
    this.facts.set(cell, value);
  }

  read(cell) {
    return heldIn(cell.name, this.facts.get(cell) ?? NIL, false);
  }

  newObject(node) {
    const object = { node, fields: new Map() };
    this.facts.set(object, NIL);
    return object;
  }

  fieldOf(object, key) {
    if (!object.fields.has(key)) {
      object.fields.set(key, { name: this.newName(), object });
      this.fields.push(object.fields.get(key).name);
    }
    return object.fields.get(key);
  }

  /** Follows a path apart from this one. It has no `facts` if control does not reach its end. */
  fork(write, from = this.facts) {
    const { lines, facts } = this;
    const path = { lines: [] };
    [this.lines, this.facts] = [path.lines, new Map(from)];
    try {
      path.value = this.#orGiveUp(write);
      path.facts = this.facts;
    } catch (thrown) {
      if (thrown !== UNREACHABLE) throw thrown;
    }
    [this.lines, this.facts] = [lines, facts];
    return path;
  }

  #orGiveUp(write) {
    try {
      return write();
    } catch (thrown) {
      if (thrown instanceof Escape && thrown.objects.some(({ isNeverReal }) => isNeverReal))
        this.giveUp();
      throw thrown;
    }
  }

  /** Goes on from where these paths meet. */
  merge(...paths) {
    const live = paths.filter(Boolean);
    if (live.length === 0) throw UNREACHABLE;
    // The join may give up, after these paths have run.
    if (live.some((facts) => facts.get(IS_FINAL) !== NIL)) this.markFinal();
    this.facts = live.reduce(join);
  }

  /** Writes a loop's body until the facts at its start hold for every turn. Gives its lines. */
  settle(writeBody) {
    for (;;) {
      const before = this.facts;
      const { lines, facts } = this.fork(writeBody);
      this.merge(before, facts);
      if ([...this.facts].every(([cell, fact]) => isSame(fact, before.get(cell) ?? NIL)))
        return lines;
    }
  }
}
