/* The quickest path through a robot's states and holds, one step of the solution at a time. */

#include "permafrost_planner.h"

#ifdef __AVR__
#define FETCH(value, from) memcpy_P(&(value), &(from), sizeof(value))
#else
#define FETCH(value, from) ((value) = (from))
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
    uint16_t next, end;
    pf_route route;
    uint32_t ticks;
    unsigned from, to;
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

static void leave(const pf_robot *robot, unsigned node, unsigned code, departures *each)
{
    uint8_t place;
    FETCH(place, robot->places[6 * (node % HOLDS) + (code >> 4)]);
    /* Routes are in the robot's frame, where the axis may be another and its faces swapped. */
    if (code != 0)
        code = place < 3 ? place * 16u + code % 16 : (place - 3u) * 16 + ((code & FAR) << 2 | (code & NEAR) >> 2);
    each->from = node;
    FETCH(each->next, robot->first_routes[node / HOLDS * STEP_CODES + code]);
    FETCH(each->end, robot->first_routes[node / HOLDS * STEP_CODES + code + 1]);
}

static bool take(const pf_robot *robot, departures *each)
{
    uint8_t hold;
    if (each->next == each->end)
        return false;
    FETCH(each->route, robot->routes[each->next]);
    FETCH(hold, robot->rotated[each->from % HOLDS * HOLDS + each->route.rotation]);
    each->ticks = each->route.ticks_and_actions >> 8;
    each->to = each->route.to * (unsigned)HOLDS + hold;
    each->next++;
    return true;
}

/* Follows every route of one step, and says whether any reached a node sooner. */
static bool follow(const pf_robot *robot, const level *from, unsigned code, level *to)
{
    bool has_improved = false;
    for (unsigned node = 0; node < nodes(robot); node++) {
        if (from->ticks[node] == NEVER)
            continue;
        departures each;
        for (leave(robot, node, code, &each); take(robot, &each);) {
            uint32_t ticks = from->ticks[node] + each.ticks;
            if (ticks < to->ticks[each.to]) {
                to->ticks[each.to] = ticks;
                has_improved = true;
            }
        }
    }
    return has_improved;
}

/* Adds all that the robot can reach without turning a face. */
static void regrip(const pf_robot *robot, level *reached)
{
    while (follow(robot, reached, 0, reached)) {}
}

/* Two faces may also turn one after the other. This is the step of the first, in each order. */
static unsigned first_face(unsigned code, unsigned order)
{
    return code & ~(order == 0 ? (unsigned)FAR : NEAR);
}

static void turn_first_face(trellis *work, unsigned code, unsigned order)
{
    clear(&work->between);
    follow(work->robot, &work->before, first_face(code, order), &work->between);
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
        follow(robot, &work->before, code, &work->after);
        for (unsigned order = 0; order < 2 && code & NEAR && code & FAR; order++) {
            turn_first_face(work, code, order);
            follow(robot, &work->between, first_face(code, 1 - order), &work->after);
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
        uint8_t may_end;
        FETCH(may_end, work->robot->may_end[node / HOLDS]);
        if (may_end && work->after.ticks[node] < least) {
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
        departures each;
        for (leave(robot, start, code, &each); from->ticks[start] != NEVER && take(robot, &each);) {
            if (each.to != *node || from->ticks[start] + each.ticks != to->ticks[*node])
                continue;
            for (uint8_t left = (uint8_t)each.route.ticks_and_actions; left > 0 && plan->count <= PF_MOST_ACTIONS;
                 left--)
                if (++plan->count <= PF_MOST_ACTIONS)
                    FETCH(plan->actions[PF_MOST_ACTIONS - plan->count],
                          robot->actions[each.route.first_action + left - 1]);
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
        return PF_NOT_FOUND;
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
    if (robot->states > PF_MOST_STATES || !read_steps(&read, solution))
        return PF_BAD_TEXT;
    return write_plan(robot, &work, &read, plan);
}

pf_status pf_plan_3x3x3(pf_chip *chip, const pf_robot *robot, const char *stickers, uint32_t budget,
                        uint16_t most_solutions, pf_plan *plan)
{
    uint8_t max_length = robot->unused_face ? 24 : 21;
    pf_search search = {max_length, max_length, robot->unused_face, budget, false};
    char solution[PF_SOLUTION_SIZE];
    trellis work;
    steps both[2], *read = both, *best = both + 1;
    uint32_t least = NEVER;
    work.robot = robot;
    plan->count = 0;
    if (robot->states > PF_MOST_STATES)
        return PF_BAD_TEXT;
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
