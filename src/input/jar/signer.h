/* The little that is needed of a signature block, which is PKCS #7 in DER (RFC 5652). */
#pragma once

#include "base/slice.h"

/* The issuer and serial number of the first signer's certificate, as bytes of the block. No data if
 * a JVM takes the jar as unsigned: the block is unreadable, or its digest is too weak. */
Slice signer_identify(Slice block);
