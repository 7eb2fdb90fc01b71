/* Runs the planner for the robot in ROBOT_HEADER, and prints each plan's milliseconds and actions.
 *
 *     plan                 plans each line of its input, which is a solution
 *     plan PORT BUDGET     reads RGB readings from its input, and has the chip search */

#include "port.h"

#include <string.h>

#include "../permafrost_colours.h"
#include ROBOT_HEADER

static void print(pf_status status, const pf_plan *plan)
{
    if (status != PF_OK) {
        puts(pf_explain(status));
        return;
    }
    printf("%lu", (unsigned long)plan->milliseconds);
    for (unsigned i = 0; i < plan->count; i++)
        printf(" %s", ROBOT.names[plan->actions[i]]);
    putchar('\n');
}

int main(int count, char **arguments)
{
    char line[200], stickers[PF_STICKERS_SIZE];
    uint8_t rgb[54 * 3];
    pf_plan plan;
    pf_chip chip;

    if (count < 3) {
        while (fgets(line, sizeof line, stdin)) {
            line[strcspn(line, "\n")] = '\0';
            print(pf_plan_solution(&ROBOT, line, &plan), &plan);
        }
        return 0;
    }
    for (unsigned i = 0; i < sizeof rgb; i++)
        if (scanf("%hhu", &rgb[i]) != 1)
            return 2;
    if (!pf_scan(NULL, PF_3X3X3, rgb, stickers))
        return 1;
    connect_to(&chip, arguments[1]);
    print(pf_plan_3x3x3(&chip, &ROBOT, stickers, (uint32_t)atol(arguments[2]), 1000, &plan), &plan);
    return 0;
}
