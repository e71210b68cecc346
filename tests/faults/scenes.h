/* What the faulty program is given to work on. */
#ifndef FLWK_TESTS_FAULTS_SCENES_H
#define FLWK_TESTS_FAULTS_SCENES_H

#include "earthbound/cartridge.h"
#include "injector/injector.h"

/* Writes a.flwk, the files of every kind that it reads, and bad.flwk, which has errors. */
void write_effects(void);

/* A list of the places that have had their fault, for injector.h. It starts empty. */
void forget_places(void);
size_t count_places(void);

/* Runs the faulty program, to have a fault at the first place that has had none. */
launch with_fault(fault kind);

/* Of the names and contents of all that is in a folder, hidden drafts too. */
uint64_t hash_folder(const char *path);

#endif
