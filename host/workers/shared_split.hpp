// Prepared data, in memory that workers map read-only.
#pragma once

#include <functional>
#include <memory>

#include "datasets/dataset.hpp"

namespace slalom {

// One split of a dataset. It is freed with its last owner.
struct SharedSplit;

std::shared_ptr<const SharedSplit> share_split(const data::Dataset& dataset,
                                               const data::Preparation& preparation,
                                               const data::DataInfo& info, std::uint64_t random_state,
                                               Precision precision);

// The same for numbers that `fill` writes. Only the info's task, sizes and nonzeros are read.
std::shared_ptr<const SharedSplit> share_split(
    const data::DataInfo& info, Precision precision,
    const std::function<data::Prepared(const PerPart<data::Destination>&)>& fill);

const data::Prepared& prepared(const SharedSplit& split);

// What a worker needs to map it.
struct SplitLayout;
const SplitLayout& layout(const SharedSplit& split);
int descriptor(const SharedSplit& split);

}  // namespace slalom
