// A place in a game: a turn of it, or some way down a variation that leaves it there.

export class Cursor {
  /** In the game's turns. */
  index = 0;
  /** @type {Step[]} */
  variation = [];
  /** How many steps of the variation are played. */
  depth = 0;
  /** The variation holds a move of the user's, and is not just an expected line. */
  isWhatIf = false;
  /** @type {{move: Direction, from: number} | undefined} The expected line that it ends with. */
  line;

  /** @param {Moment[]} turns */
  constructor(turns) {
    this.turns = turns;
  }

  get moment() {
    return this.variation[this.depth - 1] ?? this.turns[this.index];
  }

  get last() {
    return this.turns.length - 1;
  }

  /** The steps of the variation that are still to come. */
  get ahead() {
    return this.variation.slice(this.depth);
  }

  get isInVariation() {
    return this.variation.length > 0;
  }

  get isAtEnd() {
    return this.isInVariation ? this.ahead.length === 0 : this.index === this.last;
  }

  /**
   * Goes to a turn of the game, which ends any variation.
   * @param {number} index
   */
  go(index) {
    this.index = Math.max(0, Math.min(this.last, index));
    [this.variation, this.depth, this.isWhatIf] = [[], 0, false];
    this.line = undefined;
  }

  /**
   * Goes to the first turn that is numbered `turn` or more.
   * @param {number} turn
   */
  goToTurn(turn) {
    const index = this.turns.findIndex((moment) => moment.turn >= turn);
    this.go(index < 0 ? this.last : index);
  }

  forward() {
    if (this.isInVariation) this.depth = Math.min(this.variation.length, this.depth + 1);
    else this.go(this.index + 1);
  }

  back() {
    if (this.depth > 0) this.depth -= 1;
    else this.go(this.index - 1);
  }

  /**
   * Makes `steps` what comes after this place.
   * @param {Step[]} steps
   * @param {Direction} [move] Where they are the expected line of a move.
   */
  continueWith(steps, move) {
    this.line = move && { move, from: this.depth };
    this.isWhatIf &&= this.depth > 0;
    this.variation = [...this.variation.slice(0, this.depth), ...steps];
  }
}
