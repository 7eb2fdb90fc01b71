/* The quickest path through a robot's states and holds, one step of the solution at a time. */

#include "permafrost_planner.h"

#ifdef __AVR__
#define BYTE(constant) pgm_read_byte(&(constant))
#define WORD(constant) pgm_read_word(&(constant))
#define LONG(constant) pgm_read_dword(&(constant))
#else
#define BYTE(constant) (constant)
#define WORD(constant) (constant)
#define LONG(constant) (constant)
#endif

/* A step turns either or both faces of an axis. From the top it has two bits each: the axis, the
 * quarter turns of U, R or F, and those of the opposite face. */
enum { STEP_CODES = 48, NEAR = 0x0c, FAR = 0x03, MOST_STEPS = PF_SOLUTION_SIZE / 3 };
enum { HOLDS = 24, NEARLY_SOLVED = 8, TICKS_PER_MILLISECOND = 100 };

#define NEVER 0xffffffffUL

typedef struct {
    uint8_t codes[MOST_STEPS];
    uint8_t count;
} steps;

/* The least ticks to each node, which is a state and a hold. */
typedef struct {
    uint32_t ticks[PF_MOST_STATES * HOLDS];
} level;

/* Levels before a step, between its two faces, and after it. */
typedef struct {
    const pf_robot *robot;
    level before, between, after;
} trellis;

/* The routes that make one step from one node. */
typedef struct {
    const pf_route *next, *end;
    /* The hold after each rotation. */
    const uint8_t *rotated;
} departures;

static bool read_steps(steps *read, const char *text)
{
    static const char FACES[] = "URFDLB";
    for (read->count = 0; *text;) {
        char letter = *text++;
        unsigned face = 0;
        if (letter == ' ')
            continue;
        while (FACES[face] != letter)
            if (++face == 6)
                return false;
        unsigned quarters = *text == '2' ? 2 : *text == '\'' ? 3 : 1;
        text += quarters > 1;
        unsigned code = face % 3 << 4, shift = face < 3 ? 2 : 0;
        if (read->count > 0 && read->codes[read->count - 1] >> 4 == face % 3)
            code = read->codes[--read->count];
        code = (code & ~(3u << shift)) | ((code >> shift) + quarters) % 4 << shift;
        if (read->count == MOST_STEPS)
            return false;
        if (code % 16 != 0)
            read->codes[read->count++] = (uint8_t)code;
    }
    return true;
}

static unsigned nodes(const pf_robot *robot)
{
    return robot->states * (unsigned)HOLDS;
}

static void clear(level *reached)
{
    for (unsigned node = 0; node < PF_MOST_STATES * HOLDS; node++)
        reached->ticks[node] = NEVER;
}

/* Neither an AVR nor a Cortex-M0 can divide, so a node comes as its state and its hold. */
static departures leave(const pf_robot *robot, unsigned state, unsigned hold, unsigned code)
{
    /* Routes are in the robot's frame, where the axis may be another and its faces swapped. */
    if (code != 0) {
        unsigned place = BYTE(robot->places[6 * hold + (code >> 4)]);
        code = place < 3 ? place * 16 + code % 16 : (place - 3) * 16 + ((code & FAR) << 2 | (code & NEAR) >> 2);
    }
    const uint16_t *first = &robot->first_routes[state * STEP_CODES + code];
    departures each = {robot->routes + WORD(first[0]), robot->routes + WORD(first[1]), robot->rotated + hold * HOLDS};
    return each;
}

static uint32_t ticks_of(const pf_route *route)
{
    return LONG(route->ticks_and_actions) >> 8;
}

/* The node that the next route leads to. */
static unsigned destination(const departures *each)
{
    return BYTE(each->next->to) * (unsigned)HOLDS + BYTE(each->rotated[BYTE(each->next->rotation)]);
}

/* Follows every route of one step, and says whether any reached a node sooner. Given `is_followed`,
 * it skips the nodes that have not improved since they were last followed. */
static bool follow(const pf_robot *robot, const level *from, unsigned code, level *to, bool *is_followed)
{
    bool has_improved = false;
    for (unsigned state = 0, node = 0; state < robot->states; state++) {
        for (unsigned hold = 0; hold < HOLDS; hold++, node++) {
            uint32_t start = from->ticks[node];
            if (start == NEVER || (is_followed && is_followed[node]))
                continue;
            if (is_followed)
                is_followed[node] = true;
            for (departures each = leave(robot, state, hold, code); each.next != each.end; each.next++) {
                uint32_t ticks = start + ticks_of(each.next);
                unsigned end = destination(&each);
                if (ticks >= to->ticks[end])
                    continue;
                to->ticks[end] = ticks;
                has_improved = true;
                if (is_followed)
                    is_followed[end] = false;
            }
        }
    }
    return has_improved;
}

/* Adds all that the robot can reach without turning a face. */
static void regrip(const pf_robot *robot, level *reached)
{
    bool is_followed[PF_MOST_STATES * HOLDS];
    for (unsigned node = 0; node < nodes(robot); node++)
        is_followed[node] = false;
    while (follow(robot, reached, 0, reached, is_followed)) {}
}

/* Two faces may also turn one after the other. This is the step of the first, in each order. */
static unsigned first_face(unsigned code, unsigned order)
{
    return code & ~(order == 0 ? (unsigned)FAR : NEAR);
}

static void turn_first_face(trellis *work, unsigned code, unsigned order)
{
    clear(&work->between);
    follow(work->robot, &work->before, first_face(code, order), &work->between, NULL);
    regrip(work->robot, &work->between);
}

/* Leaves the levels before and after the last of so many steps. */
static void advance(trellis *work, const steps *solution, unsigned count)
{
    const pf_robot *robot = work->robot;
    clear(&work->after);
    work->after.ticks[robot->start * HOLDS] = 0;
    regrip(robot, &work->after);
    for (unsigned done = 0; done < count; done++) {
        unsigned code = solution->codes[done];
        for (unsigned node = 0; node < nodes(robot); node++)
            work->before.ticks[node] = work->after.ticks[node];
        clear(&work->after);
        follow(robot, &work->before, code, &work->after, NULL);
        for (unsigned order = 0; order < 2 && code & NEAR && code & FAR; order++) {
            turn_first_face(work, code, order);
            follow(robot, &work->between, first_face(code, 1 - order), &work->after, NULL);
        }
        regrip(robot, &work->after);
    }
}

/* The least ticks that make a solution and stop, and the node where they do. */
static uint32_t finish(trellis *work, const steps *solution, unsigned *end)
{
    uint32_t least = NEVER;
    advance(work, solution, solution->count);
    for (unsigned node = 0; node < nodes(work->robot); node++) {
        if (work->after.ticks[node] < least && BYTE(work->robot->may_end[node / HOLDS])) {
            least = work->after.ticks[node];
            *end = node;
        }
    }
    return least;
}

/* Looks for the route by which `node` was reached. If it is one of this step, its actions go
 * before the plan's, which fill it from the back, and `node` becomes its start. */
static bool retrace(const pf_robot *robot, const level *from, unsigned code, const level *to, unsigned *node,
                    pf_plan *plan)
{
    for (unsigned start = 0; start < nodes(robot); start++) {
        if (from->ticks[start] >= to->ticks[*node])
            continue;
        for (departures each = leave(robot, start / HOLDS, start % HOLDS, code); each.next != each.end; each.next++) {
            if (destination(&each) != *node || from->ticks[start] + ticks_of(each.next) != to->ticks[*node])
                continue;
            const uint8_t *actions = robot->actions + WORD(each.next->first_action);
            for (uint8_t left = (uint8_t)LONG(each.next->ticks_and_actions); left > 0; left--)
                if (plan->count <= PF_MOST_ACTIONS && ++plan->count <= PF_MOST_ACTIONS)
                    plan->actions[PF_MOST_ACTIONS - plan->count] = BYTE(actions[left - 1]);
            *node = start;
            return true;
        }
    }
    return false;
}

/* Walks back from the end. Each level is found again from the start, which takes no memory. */
static pf_status write_plan(const pf_robot *robot, trellis *work, const steps *solution, pf_plan *plan)
{
    unsigned node = 0;
    uint32_t ticks = finish(work, solution, &node);
    if (ticks == NEVER)
        return PF_NOT_FOUND;
    for (unsigned count = solution->count;; advance(work, solution, --count)) {
        while (retrace(robot, &work->after, 0, &work->after, &node, plan)) {}
        if (count == 0)
            break;
        unsigned code = solution->codes[count - 1];
        bool is_found = retrace(robot, &work->before, code, &work->after, &node, plan);
        for (unsigned order = 0; order < 2 && !is_found; order++) {
            turn_first_face(work, code, order);
            is_found = retrace(robot, &work->between, first_face(code, 1 - order), &work->after, &node, plan);
            while (is_found && retrace(robot, &work->between, 0, &work->between, &node, plan)) {}
            if (is_found)
                retrace(robot, &work->before, first_face(code, order), &work->between, &node, plan);
        }
    }
    if (plan->count > PF_MOST_ACTIONS) {
        plan->count = 0;
        return PF_NO_ROOM;
    }
    for (unsigned i = 0; i < plan->count; i++)
        plan->actions[i] = plan->actions[PF_MOST_ACTIONS + i - plan->count];
    plan->milliseconds = (ticks - plan->count + TICKS_PER_MILLISECOND / 2) / TICKS_PER_MILLISECOND;
    return PF_OK;
}

pf_status pf_plan_solution(const pf_robot *robot, const char *solution, pf_plan *plan)
{
    trellis work;
    steps read;
    work.robot = robot;
    plan->count = 0;
    if (robot->states > PF_MOST_STATES)
        return PF_NO_ROOM;
    if (!read_steps(&read, solution))
        return PF_BAD_TEXT;
    return write_plan(robot, &work, &read, plan);
}

pf_status pf_plan_3x3x3(pf_chip *chip, const pf_robot *robot, const char *stickers, uint32_t budget,
                        uint16_t most_solutions, pf_plan *plan)
{
    uint8_t max_length = (uint8_t)((chip->is_axial ? 17 : 21) + (robot->unused_face ? 3 : 0));
    pf_search search = {max_length, max_length, robot->unused_face, budget, false};
    char solution[PF_SOLUTION_SIZE];
    trellis work;
    steps both[2], *read = both, *best = both + 1;
    uint32_t least = NEVER;
    work.robot = robot;
    plan->count = 0;
    if (robot->states > PF_MOST_STATES)
        return PF_NO_ROOM;
    do {
        pf_status status = pf_search_3x3x3(chip, stickers, &search, solution);
        /* An older image gives one solution, and knows of no next. */
        if (least != NEVER && (status == PF_NOT_FOUND || status == PF_OLD_IMAGE))
            break;
        if (status != PF_OK)
            return status;
        unsigned end;
        uint32_t ticks = read_steps(read, solution) ? finish(&work, read, &end) : NEVER;
        if (ticks < least) {
            steps *spare = best;
            best = read;
            read = spare;
            least = ticks;
        }
        /* A cube that is nearly solved needs no long search. */
        if (least != NEVER && best->count < NEARLY_SOLVED)
            break;
    } while (most_solutions-- > 1);
    return least == NEVER ? PF_NOT_FOUND : write_plan(robot, &work, best, plan);
}
