// Linear programs for the counting techniques, by HiGHS's JavaScript build in place of highspy.

/**
 * A program with so many unknowns, as `program` in the counting techniques' solver.py describes it.
 * @param {any} highs
 * @param {number} width
 */
export function program(highs, width) {
  const model = highs.createModel();
  const all = { kind: "range", from: 0, to: width - 1 };
  model.options.set({ output_flag: false, presolve: "off" });
  model.addVars(new Float64Array(width), new Float64Array(width));

  return {
    /** @type {(rows: number[][], costs: number[], lows: number[], tops: number[]) => number[][] | undefined} */
    minimise(rows, costs, lows, tops) {
      for (const row of rows) {
        const indices = [...row.keys()].filter((at) => at < width && row[at]);
        model.addRow(row[width], highs.infinity, { indices, values: indices.map((at) => row[at]) });
      }
      model.changeColsCost(all, costs);
      model.changeColsBounds(all, lows, tops);
      model.run();
      if (model.getModelStatus() !== highs.constants.modelStatus.optimal) return undefined;
      const { colValue, rowDual } = model.getSolution();
      return [[...colValue], [...rowDual]];
    },
    dispose: () => model.dispose(),
  };
}
