// The calls to Draco, which has no C interface. No exception leaves this file.
#include "draco_internal.h"

#include "../gltf/spec_internal.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <new>
#include <string.h>

struct BoughDraco {
    std::unique_ptr<draco::PointCloud> cloud;
    const draco::Mesh *mesh = nullptr; // the same, if it has faces
};

namespace {

bool fail_damaged(BoughError *error, const char *cause) {
    return bough_fail(error, BOUGH_ERROR_INVALID, "the Draco data cannot be read: %s", cause);
}

template <typename Work> bool guarded(BoughError *error, Work work) {
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return bough_fail_memory(error);
    } catch (...) {
        return fail_damaged(error, "a size is out of range");
    }
}

bool read_count(draco::DecoderBuffer &buffer, bool is_varint, uint64_t &count) {
    uint32_t number = 0;
    bool ok = is_varint ? draco::DecodeVarint(&number, &buffer) : buffer.Decode(&number);
    count = number;
    return ok;
}

bool read_counts(draco::DecoderBuffer &buffer, const draco::DracoHeader &header,
                 BoughDracoCounts &counts) {
    int version = 10 * header.version_major + header.version_minor;
    if (header.encoder_type == draco::POINT_CLOUD) return read_count(buffer, false, counts.points);
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
        return read_count(buffer, version >= 22, counts.faces) &&
               read_count(buffer, version >= 22, counts.points);
    uint8_t traversal = 0;
    uint64_t split_points = 0;
    return buffer.Decode(&traversal) &&
           (version >= 22 || read_count(buffer, version >= 20, split_points)) &&
           read_count(buffer, version >= 20, counts.points) &&
           read_count(buffer, version >= 20, counts.faces);
}

const draco::PointAttribute *attribute_of(const BoughDraco *decoded, size_t id) {
    return id > UINT32_MAX ? nullptr : decoded->cloud->GetAttributeByUniqueId(uint32_t(id));
}

size_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return BOUGH_GLTF_INT8;
    case draco::DT_UINT8: return BOUGH_GLTF_UINT8;
    case draco::DT_INT16: return BOUGH_GLTF_INT16;
    case draco::DT_UINT16: return BOUGH_GLTF_UINT16;
    case draco::DT_UINT32: return BOUGH_GLTF_UINT32;
    case draco::DT_FLOAT32: return BOUGH_GLTF_FLOAT;
    default: return 0;
    }
}

} // namespace

bool bough_draco_is_built(BoughError * /*error*/) {
    return true;
}

bool bough_draco_measure(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                         BoughError *error) {
    *counts = {};
    return guarded(error, [&] {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        draco::DracoHeader header{};
        draco::Status status = draco::PointCloudDecoder::DecodeHeader(&buffer, &header);
        if (!status.ok()) return fail_damaged(error, status.error_msg());
        draco::GeometryMetadata metadata;
        if (header.flags & METADATA_FLAG_MASK &&
            !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
            return fail_damaged(error, "its metadata is damaged");
        return read_counts(buffer, header, *counts) || fail_damaged(error, "it is cut short");
    });
}

BoughDraco *bough_draco_new(const uint8_t *bytes, size_t size, BoughDracoCounts *counts,
                            BoughError *error) {
    std::unique_ptr<BoughDraco> decoded;
    bool ok = guarded(error, [&] {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
        auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
        if (!result.ok()) return fail_damaged(error, result.status().error_msg());
        decoded = std::make_unique<BoughDraco>();
        decoded->cloud = std::move(result).value();
        if (type.value() == draco::TRIANGULAR_MESH)
            decoded->mesh = static_cast<const draco::Mesh *>(decoded->cloud.get());
        *counts = {decoded->cloud->num_points(), decoded->mesh ? decoded->mesh->num_faces() : 0};
        return true;
    });
    return ok ? decoded.release() : nullptr;
}

void bough_draco_free(BoughDraco *draco) {
    delete draco;
}

void bough_draco_faces(const BoughDraco *draco, uint32_t *out) {
    for (draco::FaceIndex face(0); face < draco->mesh->num_faces(); ++face)
        for (draco::PointIndex corner : draco->mesh->face(face)) *out++ = corner.value();
}

BoughDracoAttribute bough_draco_attribute(const BoughDraco *draco, size_t id) {
    const draco::PointAttribute *attribute = attribute_of(draco, id);
    if (!attribute) return {};
    return {component_of(attribute->data_type()), attribute->num_components(),
            size_t(attribute->byte_stride())};
}

bool bough_draco_values(const BoughDraco *draco, size_t id, uint8_t *out) {
    const draco::PointAttribute *attribute = attribute_of(draco, id);
    size_t stride = size_t(attribute->byte_stride()), count = draco->cloud->num_points();
    if (!attribute->buffer() ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < count))
        return false;
    for (draco::PointIndex point(0); point.value() < count; ++point, out += stride) {
        size_t at = attribute->mapped_index(point).value() * stride;
        if (at + stride > attribute->buffer()->data_size()) return false;
        memcpy(out, attribute->buffer()->data() + at, stride);
    }
    return true;
}
