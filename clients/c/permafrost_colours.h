/* From RGB readings to a cube's stickers, with no heap. docs/guides/colours.md is its manual. */

#ifndef PERMAFROST_COLOURS_H
#define PERMAFROST_COLOURS_H

#include "permafrost.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for 54 stickers, with a final zero. */
#define PF_STICKERS_SIZE 55

/* Sums over the readings of one colour. The fields are private. */
typedef struct {
    float count, sum[3], products[3][3];
} pf_colour_sums;

/* What one robot's colours look like. It starts as zeros, as a static variable does. */
typedef struct {
    pf_colour_sums colours[6];
} pf_calibration;

/* In both functions `rgb` is red, green and blue for each of the 54 or 24 stickers: the faces
 * U R F D L B, each row by row. */

/* Learns from a scan whose `stickers` are known, in the letters URFDLB. Four scans are enough.
 * Returns false, and learns nothing, unless each letter has its share of the stickers. */
bool pf_calibrate(pf_calibration *calibration, pf_puzzle puzzle, const uint8_t *rgb,
                  const char *stickers);

/* Writes the likeliest possible cube, in the letters URFDLB. If it is in doubt, it returns false
 * and writes `?` for each sticker to read again. `calibration` may be null. */
bool pf_scan(const pf_calibration *calibration, pf_puzzle puzzle, const uint8_t *rgb,
             char stickers[PF_STICKERS_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
