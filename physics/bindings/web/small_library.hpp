// Included before each source of the engine. The standard library's sorts and containers would
// otherwise be a third of its code.
#pragma once

#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>
#pragma clang attribute pop
