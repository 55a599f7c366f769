// Prepared data, in memory that workers map read-only.
#pragma once

#include <functional>
#include <memory>

#include "datasets/dataset.hpp"

namespace slalom {

// One split of a dataset. It is freed with its last owner.
struct SharedCourse;

std::shared_ptr<const SharedCourse> share_course(const data::Dataset& dataset,
                                                 const data::Preparation& preparation,
                                                 const data::Overview& overview, std::uint64_t seed,
                                                 Precision precision);

// The same for numbers that `fill` writes. Only the overview's task and sizes are read.
std::shared_ptr<const SharedCourse> share_course(
    const data::Overview& overview, Precision precision,
    const std::function<data::Prepared(const PerPart<data::Destination>&)>& fill);

const data::Prepared& prepared(const SharedCourse& course);

// What a worker needs to map it.
struct CourseLayout;
const CourseLayout& layout(const SharedCourse& course);
int descriptor(const SharedCourse& course);

}  // namespace slalom
