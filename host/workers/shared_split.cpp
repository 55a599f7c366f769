#include "host/workers/shared_split.hpp"

#include "host/workers/protocol.hpp"

namespace slalom {

struct SharedSplit {
  Descriptor file = memory_file("slalom-split");
  SplitLayout layout;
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

std::shared_ptr<const SharedSplit> share_split(
    const data::DataInfo& info, Precision precision,
    const std::function<data::Prepared(const PerPart<data::Destination>&)>& fill) {
  auto split = std::make_shared<SharedSplit>();
  SplitLayout& layout = split->layout;
  layout.precision = precision;
  const bool classes = info.task == data::Task::classify;
  for (const Part part : parts) {
    const std::size_t count = info.patterns[part], column = count * bytes_per_number(precision);
    layout.parts[part] = {count, split->reserve(info.nonzeros[part] ? 0 : column * info.inputs),
                          split->reserve(column * info.outputs),
                          split->reserve(classes ? count * sizeof(std::int32_t) : 0)};
  }

  resize_file(split->file.get(), layout.size);
  const Mapping mapping = layout.size > 0 ? map_to_write(split->file.get(), layout.size) : Mapping();
  PerPart<data::Destination> destinations{};
  PerPart<std::vector<std::byte>> indexes;
  for (const Part part : parts) {
    const PartLayout& place = layout.parts[part];
    const auto at = [&](Extent extent) { return extent.size == 0 ? nullptr : mapping.get() + extent.offset; };
    destinations[part] = {at(place.inputs), at(place.targets),
                          reinterpret_cast<std::int32_t*>(at(place.classes)), &indexes[part]};
  }
  split->prepared = fill(destinations);

  for (const Part part : parts) {
    PartLayout& place = layout.parts[part];
    place.nonzeros = split->append(
        place.inputs.size == 0 ? std::move(indexes[part])
                               : index_nonzeros(patterns_at(mapping.get(), place), info.inputs, precision));
  }
  for (const Part part : parts)
    layout.parts[part].blocks = split->append(std::as_bytes(std::span(split->prepared.blocks[part])));
  layout.target_units = split->append(std::as_bytes(std::span(split->prepared.target_units)));
  return split;
}

std::shared_ptr<const SharedSplit> share_split(const data::Dataset& dataset,
                                               const data::Preparation& preparation,
                                               const data::DataInfo& info, std::uint64_t random_state,
                                               Precision precision) {
  data::DataInfo sizes = info;
  sizes.patterns = data::part_sizes(dataset, preparation, random_state);
  return share_split(sizes, precision, [&](const PerPart<data::Destination>& destinations) {
    return data::prepare(dataset, preparation, random_state, precision, destinations);
  });
}

const data::Prepared& prepared(const SharedSplit& split) { return split.prepared; }
const SplitLayout& layout(const SharedSplit& split) { return split.layout; }
int descriptor(const SharedSplit& split) { return split.file.get(); }

}  // namespace slalom
