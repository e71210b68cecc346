/* How a test directs the faulty program. */
#ifndef FLWK_TESTS_FAULTS_INJECTOR_H
#define FLWK_TESTS_FAULTS_INJECTOR_H

/* Holds "KIND DESCRIPTOR". The descriptor's file lists the places that have had their fault. The
 * first place that is not listed gets one, and is added. So a test that runs a command until the
 * file stops growing has tried every place in it. */
#define FAULT_VARIABLE "FLWK_FAULT"

typedef enum fault {
    NO_FAULT,
    NO_MEMORY,
    FULL_DISK,
    CTRL_C, /* at the first allocation, and at each place that writes */
} fault;

#endif
