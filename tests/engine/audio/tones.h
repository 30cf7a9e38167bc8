/* A tone of exactly 0.1 s in each compressed format. The Opus file is at 48 kHz, and the others
 * at 44.1 kHz. */
#ifndef WEFT_TEST_TONES_H
#define WEFT_TEST_TONES_H

static const char *const tones[] = {
#ifndef _WIN32 /* which is built as an export is */
    "tests/engine/audio/tone.opus",
#endif
    "tests/engine/audio/tone.ogg", "tests/engine/audio/tone.flac", "tests/engine/audio/tone.mp3"};

#endif
