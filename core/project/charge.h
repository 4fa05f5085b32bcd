// Which expression a call is charged to: the one that made the reference.
#pragma once

#include "core/result/rationale.h"

// The loaded instruction or parameter that made the reference which a call takes or gives up. It is the call itself
// for a retain, for an assignment's release of the old value, and where nothing better is known.
IrValueId project_find_cause(const Result *result, const ResultVerdict *verdict, const ResultRationale *rationale);
bool project_takes_reference(const IrValue *call);
