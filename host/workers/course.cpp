#include "host/workers/course.hpp"

#include "host/workers/protocol.hpp"

namespace slalom {

struct SharedCourse {
  Descriptor file = memory_file("slalom-course");
  CourseLayout layout;
  data::Prepared prepared;

  Extent reserve(std::size_t size) {
    constexpr std::size_t alignment = 64;
    const Extent extent{(layout.size + alignment - 1) / alignment * alignment, size};
    if (size > 0) layout.size = extent.offset + size;
    return extent;
  }

  Extent append(std::span<const std::byte> bytes) {
    const Extent extent = reserve(bytes.size());
    write_at(file.get(), extent.offset, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return extent;
  }
};

std::shared_ptr<const SharedCourse> share_course(
    const data::Overview& overview, Precision precision,
    const std::function<data::Prepared(const PerPart<data::Destination>&)>& fill) {
  auto course = std::make_shared<SharedCourse>();
  CourseLayout& layout = course->layout;
  layout.precision = precision;
  const bool classes = overview.task == data::Task::classify;
  for (const Part part : parts) {
    const std::size_t count = overview.patterns[part], column = count * bytes_per_number(precision);
    layout.parts[part] = {count, course->reserve(column * overview.inputs),
                          course->reserve(column * overview.outputs),
                          course->reserve(classes ? count * sizeof(std::int32_t) : 0)};
  }

  resize_file(course->file.get(), layout.size);
  const Mapping mapping = map_to_write(course->file.get(), layout.size);
  PerPart<data::Destination> destinations{};
  for (const Part part : parts) {
    const PartLayout& place = layout.parts[part];
    const auto at = [&](Extent extent) { return extent.size == 0 ? nullptr : mapping.get() + extent.offset; };
    destinations[part] = {at(place.inputs), at(place.targets),
                          reinterpret_cast<std::int32_t*>(at(place.classes))};
  }
  course->prepared = fill(destinations);

  for (PartLayout& part : layout.parts)
    if (part.count > 0)
      part.nonzeros =
          course->append(index_nonzeros(patterns_at(mapping.get(), part), overview.inputs, precision));
  layout.target_units = course->append(std::as_bytes(std::span(course->prepared.target_units)));
  return course;
}

std::shared_ptr<const SharedCourse> share_course(const data::Dataset& dataset,
                                                 const data::Preparation& preparation,
                                                 const data::Overview& overview, std::uint64_t seed,
                                                 Precision precision) {
  return share_course(overview, precision, [&](const PerPart<data::Destination>& destinations) {
    return data::prepare(dataset, preparation, seed, precision, destinations);
  });
}

const data::Prepared& prepared(const SharedCourse& course) { return course.prepared; }
const CourseLayout& layout(const SharedCourse& course) { return course.layout; }
int descriptor(const SharedCourse& course) { return course.file.get(); }

}  // namespace slalom
