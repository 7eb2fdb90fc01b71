/* The method of puzzles/src/colours, step for step, so that both give the same answers.
 * A cost is a negative log likelihood, in quarters. */

#include "permafrost_colours.h"

enum {
    FACES = 6,
    MOST_STICKERS = 54,
    MOST_PIECES = 12,
    HOLDS = 24,
    URF = 3,
    DBL = 6,
    UNKNOWN = FACES,
    /* Added to the colour of a sticker that is in doubt. */
    DOUBT = 8,
    NONE = 16000,

    ROUNDS = 6,
    STARTS = 3,
    MOST_NODES = 20000,
    /* What obeying the laws of parity, twist and flip may cost. */
    LAW_SLACK = 24,
    /* How far behind the best cube the next must be, with calibration and without. */
    CALIBRATED_LEAD = 20,
    UNCALIBRATED_LEAD = 24,
    LONGEST_LEAD = 48,
    /* A sticker is overruled if another colour is cheaper by this much. */
    OVERRULED = 24,
    /* A sticker is unclear unless its colour is the cheapest by this much. Each unclear sticker
     * beyond the first few lengthens the lead by as much again. */
    CLEAR = 8,
    FEW_UNCLEAR = 10
};

/* The variance that a colour is expected to have from shade. `begin` has glare and noise. */
#define SHADE 0.0225f
/* How many readings that expectation and a calibration are worth. */
#define PRIOR_WEIGHT 2.0f
#define CALIBRATION_WEIGHT 4.5f
/* The degrees of freedom of Student's t distribution. */
#define FREEDOM 8.0f

/* Each piece's stickers, clockwise from its U or D sticker, or else from F or B. */
static const uint8_t SMALL_CORNERS[] = {0,  16, 21, 1,  20, 5, 2,  8,  17, 3,  4, 9,
                                        12, 19, 10, 13, 11, 6, 14, 23, 18, 15, 7, 22};
static const uint8_t CORNERS[] = {0,  36, 47, 2,  45, 11, 6,  18, 38, 8,  9,  20,
                                  27, 44, 24, 29, 26, 15, 33, 53, 42, 35, 17, 51};
static const uint8_t EDGES[] = {1,  46, 3,  37, 5,  10, 7,  19, 21, 41, 23, 12,
                                28, 25, 30, 43, 32, 16, 34, 52, 48, 14, 50, 39};
static const char LETTERS[] = "URFDLB";

/* The corners or the edges. */
typedef struct {
    const uint8_t *stickers;
    uint8_t pieces, sides;
    /* The assignment's dual values, from index 1. No piece costs less than its two together. */
    int16_t slot_price[MOST_PIECES + 1], piece_price[MOST_PIECES + 1];
    /* For each parity, the cheapest lawful placing and what it costs above the prices. */
    int16_t excess[2];
    uint8_t placing[2][MOST_PIECES];
} orbit;

typedef struct {
    const uint8_t *rgb;
    const pf_calibration *calibration;
    float gain[3], glare, noise;
    uint8_t stickers, area, orbits;
    /* For each face, its colour's place in the calibration. */
    uint8_t calibrated_as[FACES];
    uint8_t costs[MOST_STICKERS][FACES];
    orbit orbit[2];
} scan;

/* A possible cube. */
typedef struct {
    uint8_t colours[MOST_STICKERS];
    int16_t cost, lead;
    bool is_doubtful;
} candidate;

/* A colour's mean, and its covariance as L D L'. */
typedef struct {
    float mean[3], factors[3][3], log_determinant;
} spread;

/* ---- Readings and colours ---- */

static void begin(scan *s, const pf_calibration *calibration, pf_puzzle puzzle, const uint8_t *rgb) {
    bool is_large = puzzle == PF_3X3X3;
    s->rgb = rgb;
    s->calibration = calibration && calibration->colours[0].count > 0 ? calibration : NULL;
    s->area = is_large ? 9 : 4;
    s->stickers = (uint8_t)(FACES * s->area);
    s->orbits = is_large ? 2 : 1;
    s->glare = s->calibration ? 0.04f : 0.01f;
    s->noise = s->calibration || is_large ? 0.0005f : 0.004f;
    for (int o = 0; o < 2; o++) {
        s->orbit[o].stickers = o ? EDGES : is_large ? CORNERS : SMALL_CORNERS;
        s->orbit[o].pieces = o ? 12 : 8;
        s->orbit[o].sides = o ? 2 : 3;
    }
    /* Every cube has the same mean colour, so this undoes the light's tint and strength. */
    for (int k = 0; k < 3; k++) {
        int total = 0;
        for (int i = 0; i < s->stickers; i++) total += rgb[3 * i + k] + 1;
        s->gain[k] = (float)s->stickers / (float)total;
    }
}

static void read_sticker(const scan *s, int sticker, float reading[3]) {
    for (int k = 0; k < 3; k++) reading[k] = (float)(s->rgb[3 * sticker + k] + 1) * s->gain[k];
}

static void add_sums(pf_colour_sums *sums, const pf_colour_sums *more, float weight) {
    sums->count += weight * more->count;
    for (int i = 0; i < 3; i++) {
        sums->sum[i] += weight * more->sum[i];
        for (int j = 0; j < 3; j++) sums->products[i][j] += weight * more->products[i][j];
    }
}

/* The sums of one colour's stickers, but for the one that is left out. */
static void sum_colour(const scan *s, const uint8_t *colours, int colour, int left_out,
                       pf_colour_sums *sums) {
    sums->count = 0;
    for (int i = 0; i < 3; i++) {
        sums->sum[i] = 0;
        for (int j = 0; j < 3; j++) sums->products[i][j] = 0;
    }
    for (int sticker = 0; sticker < s->stickers; sticker++) {
        float reading[3];
        if (colours[sticker] != colour || sticker == left_out) continue;
        read_sticker(s, sticker, reading);
        sums->count += 1;
        for (int i = 0; i < 3; i++) {
            sums->sum[i] += reading[i];
            for (int j = 0; j < 3; j++) sums->products[i][j] += reading[i] * reading[j];
        }
    }
}

/* The natural logarithm, to within 0.01. */
static float logarithm(float x) {
    union {
        float number;
        uint32_t bits;
    } parts;
    parts.number = x;
    float exponent = (float)((int)(parts.bits >> 23) - 127);
    parts.bits = (parts.bits & 0x7fffffUL) | 0x3f800000UL;
    float fraction = parts.number - 1;
    return (exponent + fraction * (1.3466f - 0.3466f * fraction)) * 0.69314718f;
}

static void fit(const scan *s, const uint8_t *colours, int colour, int left_out, spread *fitted) {
    pf_colour_sums sums;
    sum_colour(s, colours, colour, left_out, &sums);
    if (s->calibration) {
        const pf_colour_sums *known = &s->calibration->colours[s->calibrated_as[colour]];
        add_sums(&sums, known, CALIBRATION_WEIGHT / known->count);
    }
    for (int i = 0; i < 3; i++) fitted->mean[i] = sums.sum[i] / sums.count;
    const float *mean = fitted->mean;
    float scale = (1 + 1 / sums.count) / (sums.count + (PRIOR_WEIGHT - 1)), determinant = 1;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            float expected = SHADE * mean[i] * mean[j] + (i == j ? s->glare + s->noise : s->glare);
            float scatter = sums.products[i][j] - sums.sum[i] * mean[j];
            fitted->factors[i][j] = (scatter + PRIOR_WEIGHT * expected) * scale;
        }
    }
    for (int k = 0; k < 3; k++) {
        const float *pivot = fitted->factors[k];
        determinant *= pivot[k];
        for (int i = k + 1; i < 3; i++) {
            float *row = fitted->factors[i];
            row[k] /= pivot[k];
            for (int j = k + 1; j < 3; j++) row[j] -= row[k] * pivot[j];
        }
    }
    fitted->log_determinant = logarithm(determinant);
}

static uint8_t cost_of(const scan *s, const spread *fitted, int sticker) {
    float offset[3], distance = 0;
    read_sticker(s, sticker, offset);
    for (int i = 0; i < 3; i++) {
        offset[i] -= fitted->mean[i];
        for (int k = 0; k < i; k++) offset[i] -= fitted->factors[i][k] * offset[k];
        distance += offset[i] * offset[i] / fitted->factors[i][i];
    }
    float tail = 2 * (FREEDOM + 3) * logarithm(1 + distance / FREEDOM);
    float cost = 64 + 2 * fitted->log_determinant + tail;
    return (uint8_t)(cost < 255 ? (cost > 0 ? (int)cost : 0) : 255);
}

/* Prices each sticker in each colour. Once all have colours, none may vouch for itself. */
static void price(scan *s, const uint8_t *colours, bool is_whole) {
    for (int colour = 0; colour < FACES; colour++) {
        spread all, others;
        fit(s, colours, colour, -1, &all);
        for (int i = 0; i < s->stickers; i++) {
            bool is_own = is_whole && colours[i] == colour;
            if (is_own) fit(s, colours, colour, i, &others);
            s->costs[i][colour] = cost_of(s, is_own ? &others : &all, i);
        }
    }
}

/* ---- Pieces ---- */

/* The colour on a face, in one of the ways to hold a cube. */
static uint8_t held(int hold, int face) {
    int colour = CORNERS[hold / 3 * 3 + (hold + face) % 3] / 9;
    return (uint8_t)(face < 3 ? colour : (colour + 3) % FACES);
}

static void rename_colours(uint8_t by_colour[FACES], int hold) {
    uint8_t before[FACES];
    for (int face = 0; face < FACES; face++) before[face] = by_colour[face];
    for (int face = 0; face < FACES; face++) by_colour[face] = before[held(hold, face)];
}

/* Renames the colours so that the centres are at home. */
static void place_centres(scan *s, uint8_t *colours) {
    int best = 0, least = NONE;
    for (int hold = 0; hold < HOLDS; hold++) {
        int cost = 0;
        for (int face = 0; face < FACES; face++) cost += s->costs[9 * face + 4][held(hold, face)];
        if (cost < least) least = cost, best = hold;
    }
    for (int i = 0; i < s->stickers; i++) rename_colours(s->costs[i], best);
    rename_colours(s->calibrated_as, best);
    for (uint8_t face = 0; face < FACES; face++) colours[9 * face + 4] = face;
}

/* A `choice` is a piece and its twist: piece * sides + twist. */
static uint8_t shown(const scan *s, const orbit *o, int choice, int side) {
    int twist = choice % o->sides;
    return (uint8_t)(o->stickers[choice - twist + (side + twist) % o->sides] / s->area);
}

static int choice_cost(const scan *s, const orbit *o, int slot, int choice) {
    int cost = 0;
    for (int side = 0; side < o->sides; side++) {
        cost += s->costs[o->stickers[slot * o->sides + side]][shown(s, o, choice, side)];
    }
    return cost;
}

static int best_choice(const scan *s, const orbit *o, int slot, int piece) {
    int best = piece * o->sides;
    for (int choice = best + 1; choice < (piece + 1) * o->sides; choice++) {
        if (choice_cost(s, o, slot, choice) < choice_cost(s, o, slot, best)) best = choice;
    }
    return best;
}

static void paint(const scan *s, const orbit *o, int slot, int choice, uint8_t *colours) {
    for (int side = 0; side < o->sides; side++) {
        colours[o->stickers[slot * o->sides + side]] = shown(s, o, choice, side);
    }
}

/* Gives each slot a piece at the least cost, by the Hungarian method. It ignores the laws. */
static void assign(const scan *s, orbit *o, uint8_t *colours) {
    uint8_t slot_of[MOST_PIECES + 1], previous[MOST_PIECES + 1];
    int16_t slack[MOST_PIECES + 1];
    for (int p = 0; p <= o->pieces; p++) o->slot_price[p] = o->piece_price[p] = slot_of[p] = 0;
    for (uint8_t added = 1; added <= o->pieces; added++) {
        unsigned visited = 0;
        int piece = 0;
        slot_of[0] = added;
        for (int p = 0; p <= o->pieces; p++) slack[p] = NONE;
        while (slot_of[piece]) {
            int slot = slot_of[piece], step = NONE, next = 0;
            visited |= 1u << piece;
            for (int p = 1; p <= o->pieces; p++) {
                if (visited >> p & 1) continue;
                int cost = choice_cost(s, o, slot - 1, best_choice(s, o, slot - 1, p - 1));
                cost -= o->slot_price[slot] + o->piece_price[p];
                if (cost < slack[p]) slack[p] = (int16_t)cost, previous[p] = (uint8_t)piece;
                if (slack[p] < step) step = slack[p], next = p;
            }
            for (int p = 0; p <= o->pieces; p++) {
                if (visited >> p & 1) {
                    o->slot_price[slot_of[p]] = (int16_t)(o->slot_price[slot_of[p]] + step);
                    o->piece_price[p] = (int16_t)(o->piece_price[p] - step);
                } else {
                    slack[p] = (int16_t)(slack[p] - step);
                }
            }
            piece = next;
        }
        for (; piece; piece = previous[piece]) slot_of[piece] = slot_of[previous[piece]];
    }
    for (int p = 0; p < o->pieces; p++) {
        int slot = slot_of[p + 1] - 1;
        paint(s, o, slot, best_choice(s, o, slot, p), colours);
    }
}

/* A placing's parity, or -1 if its twists do not add up. A 2x2x2 may have either parity. */
static int lawful_parity(const scan *s, const orbit *o, const uint8_t *placing) {
    int twist = 0, swaps = 0;
    for (int slot = 0; slot < o->pieces; slot++) {
        twist += placing[slot];
        for (int before = 0; before < slot; before++) swaps += placing[before] > placing[slot];
    }
    return twist % o->sides ? -1 : swaps % s->orbits;
}

static void doubt(candidate *cube, int sticker) {
    cube->colours[sticker] |= DOUBT;
    cube->is_doubtful = true;
}

static void doubt_orbit(const orbit *o, candidate *cube) {
    for (int i = 0; i < o->pieces * o->sides; i++) doubt(cube, o->stickers[i]);
}

static void doubt_differences(const scan *s, const orbit *o, const uint8_t *placing,
                              candidate *cube) {
    for (int i = 0; i < o->pieces * o->sides; i++) {
        uint8_t colour = shown(s, o, placing[i / o->sides], i % o->sides);
        if (colour != cube->colours[o->stickers[i]] % DOUBT) doubt(cube, o->stickers[i]);
    }
}

/* Goes through the lawful placings whose excess is below the `limits` of their parities. It keeps
 * the cheapest, or, given a cube, doubts the stickers in which any of them differs. */
static void search(const scan *s, orbit *o, const int limits[2], candidate *cube) {
    uint8_t placing[MOST_PIECES];
    int16_t excess[MOST_PIECES];
    int slot = 0, choice = 0, nodes = 0, limit = limits[limits[1] > limits[0]];
    unsigned used = 0;
    for (;; choice++) {
        if (choice == o->pieces * o->sides) {
            if (slot-- == 0) return;
            choice = placing[slot];
            used ^= 1u << choice / o->sides;
            continue;
        }
        int piece = choice / o->sides;
        if (used >> piece & 1) continue;
        int total = (slot ? excess[slot - 1] : 0) + choice_cost(s, o, slot, choice);
        total -= o->slot_price[slot + 1] + o->piece_price[piece + 1];
        if (total >= limit) continue;
        if (++nodes > MOST_NODES) break;
        placing[slot] = (uint8_t)choice;
        if (slot + 1 < o->pieces) {
            excess[slot++] = (int16_t)total;
            used |= 1u << piece;
            choice = -1;
            continue;
        }
        int parity = lawful_parity(s, o, placing);
        if (parity < 0 || total >= limits[parity]) continue;
        if (cube) {
            doubt_differences(s, o, placing, cube);
        } else if (total < o->excess[parity]) {
            o->excess[parity] = (int16_t)total;
            for (int i = 0; i < o->pieces; i++) o->placing[parity][i] = placing[i];
        }
    }
    if (cube) doubt_orbit(o, cube);
}

/* ---- Whole cubes ---- */

/* Prices the stickers by their colours so far, and chooses again. Returns the cost. */
static int16_t improve(scan *s, uint8_t *colours, bool is_whole) {
    int cost = 0;
    price(s, colours, is_whole);
    if (s->orbits == 2) place_centres(s, colours);
    for (int o = 0; o < s->orbits; o++) assign(s, &s->orbit[o], colours);
    for (int i = 0; i < s->stickers; i++) cost += s->costs[i][colours[i]];
    return (int16_t)cost;
}

/* How much cheaper the sticker would be in another colour. */
static int regret(const scan *s, const candidate *cube, int sticker) {
    const uint8_t *costs = s->costs[sticker];
    int own = costs[cube->colours[sticker] % DOUBT], least = own;
    for (int colour = 0; colour < FACES; colour++) least = costs[colour] < least ? costs[colour] : least;
    return own - least;
}

static int count_unclear(const scan *s, const candidate *cube) {
    int unclear = 0;
    for (int i = 0; i < s->stickers; i++) {
        int own = s->costs[i][cube->colours[i]], close = 0;
        for (int colour = 0; colour < FACES; colour++) close += s->costs[i][colour] < own + CLEAR;
        unclear += close > 1;
    }
    return unclear;
}

/* The excess of the other orbit, if it has this parity. */
static int other_excess(const scan *s, int o, int parity) {
    return s->orbits == 2 ? s->orbit[1 - o].excess[parity] : 0;
}

/* Moves to the cheapest cube that obeys the laws, and finds the stickers that are in doubt. */
static void judge(scan *s, candidate *cube) {
    int limits[2], totals[2], regrets = 0, overruled = 0;
    /* With so many ties, as from a dead sensor, a search would be long and settle nothing. */
    if (4 * count_unclear(s, cube) > 3 * s->stickers) {
        cube->lead = LONGEST_LEAD;
        for (int o = 0; o < s->orbits; o++) doubt_orbit(&s->orbit[o], cube);
        return;
    }
    limits[0] = limits[1] = LAW_SLACK + LONGEST_LEAD;
    for (int o = 0; o < s->orbits; o++) {
        s->orbit[o].excess[0] = s->orbit[o].excess[1] = NONE;
        search(s, &s->orbit[o], limits, NULL);
    }
    for (int p = 0; p < 2; p++) totals[p] = s->orbit[0].excess[p] + other_excess(s, 0, p);
    int parity = totals[1] < totals[0], excess = totals[parity];
    bool is_found = excess < NONE;
    cube->is_doubtful = false;
    cube->cost = (int16_t)(cube->cost + (is_found ? excess : LAW_SLACK + LONGEST_LEAD));
    for (int o = 0; o < s->orbits; o++) {
        orbit *pieces = &s->orbit[o];
        for (int slot = 0; excess <= LAW_SLACK && slot < pieces->pieces; slot++) {
            paint(s, pieces, slot, pieces->placing[parity][slot], cube->colours);
        }
    }
    for (int i = 0; i < s->stickers; i++) {
        regrets += regret(s, cube, i);
        overruled += regret(s, cube, i) >= OVERRULED;
    }
    int unclear = count_unclear(s, cube);
    /* Colours that are fitted to this scan alone are trusted less, the more it resists them. */
    int lead = s->calibration ? CALIBRATED_LEAD : UNCALIBRATED_LEAD + regrets / 2;
    if (unclear > FEW_UNCLEAR) lead += CLEAR * (unclear - FEW_UNCLEAR);
    cube->lead = (int16_t)(lead < LONGEST_LEAD ? lead : LONGEST_LEAD);
    for (int i = 0; overruled >= s->orbits && i < s->stickers; i++) {
        if (regret(s, cube, i) >= OVERRULED) doubt(cube, i);
    }
    for (int o = 0; o < s->orbits; o++) {
        for (int p = 0; p < 2; p++) limits[p] = excess + cube->lead - other_excess(s, o, p);
        if (!is_found) {
            doubt_orbit(&s->orbit[o], cube);
        } else {
            search(s, &s->orbit[o], limits, cube);
        }
    }
}

/* Renames a 2x2x2's colours so that its DBL corner is at home. */
static void place_anchor(candidate *cube) {
    uint8_t names[FACES];
    for (int side = 0; side < 3; side++) {
        int sticker = SMALL_CORNERS[3 * DBL + side], colour = cube->colours[sticker] % DOUBT;
        names[colour] = (uint8_t)(sticker / 4);
        names[(colour + 3) % FACES] = (uint8_t)(sticker / 4 - 3);
    }
    for (int i = 0; i < FACES * 4; i++) {
        cube->colours[i] = (uint8_t)((cube->colours[i] & DOUBT) | names[cube->colours[i] % DOUBT]);
    }
}

/* Guesses a colour for each sticker. Start 0 takes the colours from the calibration or the
 * centres; the others from the first corner and each other corner, in each twist. */
static int16_t guess(scan *s, int start, uint8_t *colours) {
    for (int i = 0; i < s->stickers; i++) colours[i] = UNKNOWN;
    for (uint8_t face = 0; face < FACES; face++) {
        s->calibrated_as[face] = face;
        if (start == 0 && !s->calibration) colours[9 * face + 4] = face;
    }
    if (start > 0) {
        paint(s, &s->orbit[0], 0, 3 * URF, colours);
        paint(s, &s->orbit[0], start / 3, 3 * DBL + start % 3, colours);
    }
    return improve(s, colours, false);
}

static void refine(scan *s, int start, candidate *cube) {
    cube->cost = guess(s, start, cube->colours);
    for (int round = 0; round < ROUNDS; round++) {
        int16_t before = cube->cost;
        cube->cost = improve(s, cube->colours, true);
        if (round > 0 && cube->cost == before) break;
    }
    judge(s, cube);
    if (s->orbits == 1) place_anchor(cube);
}

/* Refines the cheapest starts from pairs of corners, into the cubes from `count` on. */
static void try_corners(scan *s, candidate cubes[STARTS], int count) {
    int16_t costs[HOLDS];
    for (int start = 3; start < HOLDS; start++) costs[start] = guess(s, start, cubes[count].colours);
    for (; count < STARTS; count++) {
        int best = 3;
        for (int start = 3; start < HOLDS; start++) best = costs[start] < costs[best] ? start : best;
        costs[best] = NONE;
        refine(s, best, &cubes[count]);
    }
}

bool pf_scan(const pf_calibration *calibration, pf_puzzle puzzle, const uint8_t *rgb,
             char stickers[PF_STICKERS_SIZE]) {
    scan s;
    candidate cubes[STARTS], *best = cubes;
    int count = 0;
    begin(&s, calibration, puzzle, rgb);
    if (s.calibration || s.orbits == 2) refine(&s, 0, &cubes[count++]);
    if (!s.calibration && (count == 0 || best->is_doubtful)) {
        try_corners(&s, cubes, count);
        count = STARTS;
    }
    for (int c = 1; c < count; c++) best = cubes[c].cost < best->cost ? &cubes[c] : best;
    for (int i = 0; i < s.stickers; i++) {
        for (int c = 0; c < count; c++) {
            bool differs = cubes[c].colours[i] % DOUBT != best->colours[i] % DOUBT;
            if (differs && cubes[c].cost - best->cost < best->lead) doubt(best, i);
        }
        stickers[i] = best->colours[i] & DOUBT ? '?' : LETTERS[best->colours[i]];
    }
    stickers[s.stickers] = 0;
    return !best->is_doubtful;
}

bool pf_calibrate(pf_calibration *calibration, pf_puzzle puzzle, const uint8_t *rgb,
                  const char *stickers) {
    scan s;
    uint8_t colours[MOST_STICKERS];
    pf_colour_sums sums;
    begin(&s, calibration, puzzle, rgb);
    for (int i = 0; i < s.stickers; i++) {
        if (!stickers[i]) return false;
        colours[i] = 0;
        while (colours[i] < FACES && LETTERS[colours[i]] != stickers[i]) colours[i]++;
    }
    /* Each scan may have been held in its own way. The nearest means tell which. */
    float distances[FACES][FACES], least = 0;
    for (int face = 0; face < FACES; face++) {
        sum_colour(&s, colours, face, -1, &sums);
        if ((int)sums.count != s.area || stickers[s.stickers]) return false;
        for (int colour = 0; colour < FACES; colour++) {
            const pf_colour_sums *known = &calibration->colours[colour];
            distances[face][colour] = 0;
            for (int k = 0; s.calibration && k < 3; k++) {
                float gap = sums.sum[k] / sums.count - known->sum[k] / known->count;
                distances[face][colour] += gap * gap;
            }
        }
    }
    int best = 0;
    for (int hold = 0; hold < HOLDS; hold++) {
        float distance = 0;
        for (int face = 0; face < FACES; face++) distance += distances[face][held(hold, face)];
        if (hold == 0 || distance < least) least = distance, best = hold;
    }
    for (int face = 0; face < FACES; face++) {
        sum_colour(&s, colours, face, -1, &sums);
        add_sums(&calibration->colours[held(best, face)], &sums, 1);
    }
    return true;
}
