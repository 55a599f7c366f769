// An outline as rows of the store.
#pragma once

#include "host/store/database.hpp"
#include "host/store/store.hpp"

namespace slalom {

void write_outline(const Database& database, const Outline& outline, std::int64_t recorded);
std::optional<Outline> read_last_outline(const Database& database);

}  // namespace slalom
