/* Runs the demos in headless engines, and prints the results. */
#ifndef TESTS_EXPORT_DEMO_CHECKS_H
#define TESTS_EXPORT_DEMO_CHECKS_H

/* Replays both games from the working directory, checks the law on the way, and prints the scores.
 */
void print_scores(void);

/* Prints how many demos there are, and how many of them every batching level draws alike. */
void print_law(void);

#endif
