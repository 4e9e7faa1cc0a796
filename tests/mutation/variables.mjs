/** What scripts/mutate tells the programs, for tests that give them an environment of their own. */
export const mutationVariables = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith("MASTABA_MUTANT")),
);
