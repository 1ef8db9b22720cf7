// From the emulator's tally to a profile: sites become lines, and demands become estimates.
#pragma once

#include "evidence/events.hpp"
#include "profile/collect/resources.hpp"
#include "profile/gpu_model.hpp"
#include "toolchain/source_lines.hpp"

namespace gpulab {

// `events` are the call's others, which tell what was not counted.
void add_tally(Profile& profile, const evidence::Tally& tally, const evidence::Events& events,
               SourceLines& lines, const GpuModel& gpu, const ResourcesByKernel& resources);

Rung rung_of(const std::string& name, const evidence::Tally& tally, const GpuModel& gpu,
             const ResourcesByKernel& resources);

// The files that its lines are in. Their names are relative to `folder`.
void add_sources(Profile& profile, const fs::path& folder);

}  // namespace gpulab
