/** A linear congruential generator, so that every run makes the same choices. SEED gives others. */
export function dice(offset: number) {
  let state = offset + Number(process.env.SEED ?? 1);
  return (sides: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
}
