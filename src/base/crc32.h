/* The CRC-32 of zlib and PNG, on a little-endian machine. */
#ifndef FLWK_BASE_CRC32_H
#define FLWK_BASE_CRC32_H

#include <stddef.h>
#include <stdint.h>

uint32_t flwk_crc32(const void *bytes, size_t size);

#endif
