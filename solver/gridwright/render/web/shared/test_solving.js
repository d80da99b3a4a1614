// How the editor tells a playable page that a constructor is only trying the puzzle out.

/** A page in a frame of this name neither loads nor saves progress. */
export const TEST_SOLVE_FRAME = "gridwright-test-solve";
