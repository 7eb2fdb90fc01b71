/* Runs the client on a PC's serial port, and prints a line for each step.
 *
 *     drive PORT FAULTS STEP...
 *
 * One byte in FAULTS is damaged each way, or none for 0. A step is a letter, then the puzzle's size,
 * then any text: `s2STICKERS` solves, `t3R U` turns and `r2` resets. */

#include "port.h"

static void run(pf_chip *chip, const char *step)
{
    char solution[PF_SOLUTION_SIZE] = "";
    bool solved = false;
    faults_left = FAULTS_A_STEP;
    pf_puzzle puzzle = step[1] == '2' ? PF_2X2X2 : PF_3X3X3;
    pf_status status = step[0] == 'r'       ? pf_reset(chip, puzzle)
                       : step[0] == 't'     ? pf_turn(chip, puzzle, step + 2, &solved)
                       : puzzle == PF_2X2X2 ? pf_solve_2x2x2(chip, step + 2, solution)
                                            : pf_solve_3x3x3(chip, step + 2, 22, PF_USUAL_BUDGET, solution);
    puts(status != PF_OK ? pf_explain(status) : solved ? "solved" : solution);
}

int main(int count, char **arguments)
{
    pf_chip chip;

    if (count < 3)
        return 2;
    faults = atoi(arguments[2]);
    connect_to(&chip, arguments[1]);
    for (int i = 3; i < count; i++)
        run(&chip, arguments[i]);
    fprintf(stderr, "%lu retries\n", (unsigned long)chip.retries);
    return 0;
}
