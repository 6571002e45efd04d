// The workloads of docs/workloads.md on OpenSceneGraph 3.6. `./dev bench` builds and runs it.
//
// usage: peer_osg [--nodes N] [WORKLOAD...]

#include <osg/Geometry>
#include <osg/KdTree>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/PositionAttitudeTransform>
#include <osg/Texture2D>
#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/Sampler>
#include <osgAnimation/Skeleton>
#include <osgDB/Registry>
#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/SceneView>
#include <osgUtil/UpdateVisitor>
#include <osgViewer/Viewer>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace {

using osg::Matrix;
using osg::Quat;
using osg::ref_ptr;
using osg::Vec3d;
using osg::Vec3f;

// ---------------------------------------------------------------- measuring

constexpr int kCheckFrame = 7;

[[noreturn]] void fail(const std::string &why) {
    std::fprintf(stderr, "peer_osg: %s\n", why.c_str());
    std::exit(1);
}

double threadMs() {
    timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return t.tv_sec * 1e3 + t.tv_nsec * 1e-6;
}

// Median time of step(f) after one warm-up; reset() runs untimed before each step.
// The last step is always the check frame, so the caller can take the check value.
template <class Step, class Reset> double measure(Step step, Reset reset) {
    std::vector<double> samples;
    double total = 0;
    auto sample = [&](int f) {
        reset();
        const double start = threadMs();
        step(f);
        samples.push_back(threadMs() - start);
        total += samples.back();
    };
    step(0);
    for (int f = 1; f < 3 || (f < 1000 && total < 1000); ++f) sample(f);
    sample(kCheckFrame);
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() / 2];
}

template <class Step> double measure(Step step) {
    return measure(step, [] {});
}

void report(const std::string &workload, int nodes, double value, const char *unit, double check) {
    std::printf(
        "{\"workload\":\"%s\",\"nodes\":%d,\"value\":%.*f,\"unit\":\"%s\",\"check\":%.9g}\n",
        workload.c_str(), nodes, unit == std::string("ms") ? 3 : 0, value, unit, check);
}

double norm1(const Vec3d &v) {
    return std::abs(v.x()) + std::abs(v.y()) + std::abs(v.z());
}

// ---------------------------------------------------------------- the scene

struct Tables {
    Vec3d w[256];
    Quat q[256];
    Tables() {
        for (int j = 0; j < 256; ++j) {
            w[j].set(std::sin(j), std::cos(2.0 * j), std::sin(3.0 * j + 1));
            q[j].makeRotate(0.3 * std::sin(0.7 * j + 0.5), w[j]);
        }
    }
} const tables;

const Vec3d &W(int j) {
    return tables.w[j & 255];
}
const Quat &Q(int j) {
    return tables.q[j & 255];
}

Vec3d restTranslation(int i) {
    if (i == 0) return {};
    const int slot = (i - 1) % 8;
    return {slot & 1 ? 2.0 : -2.0, slot & 2 ? 2.0 : -2.0, slot & 4 ? 2.0 : -2.0};
}

double restScale(int i) {
    return i == 0 ? 64 : 0.48 + 0.01 * (i % 5);
}

using Xform = osg::PositionAttitudeTransform;

ref_ptr<osg::Geometry> makeMesh(int m) {
    const int sides = 4 + m;
    ref_ptr<osg::Vec3Array> points = new osg::Vec3Array;
    ref_ptr<osg::DrawElementsUShort> triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
    for (int k = 0; k < sides; ++k) {
        const double angle = 2 * osg::PI * k / sides;
        const int next = (k + 1) % sides;
        points->push_back(Vec3f(std::cos(angle), 0, std::sin(angle)));
        for (int index : {k, sides, next, k, next, sides + 1}) triangles->push_back(index);
    }
    points->push_back(Vec3f(0, 1, 0));
    points->push_back(Vec3f(0, -1, 0));

    ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    mesh->setUseDisplayList(true); // faster than buffer objects on llvmpipe
    mesh->setUseVertexBufferObjects(false);
    mesh->setVertexArray(points);
    mesh->setNormalArray(new osg::Vec3Array(*points), osg::Array::BIND_PER_VERTEX);
    mesh->addPrimitiveSet(triangles);
    return mesh;
}

ref_ptr<osg::StateSet> makeMaterial(int m) {
    const osg::Vec4 colour((1 + m % 4) / 4.f, (1 + m / 4 % 4) / 4.f, (1 + m / 16) / 2.f, 1);
    ref_ptr<osg::Material> material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, colour);
    material->setDiffuse(osg::Material::FRONT_AND_BACK, colour);
    ref_ptr<osg::StateSet> state = new osg::StateSet;
    state->setAttribute(material);
    return state;
}

ref_ptr<osg::Texture2D> makeTexture() {
    ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(4, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::fill_n(image->data(), image->getTotalSizeInBytes(), 255);
    image->setWriteHint(osg::Image::STORE_INLINE);
    return new osg::Texture2D(image);
}

enum Kind {
    kPlain,
    kNamed
};

std::string rowName(Kind kind, const std::string &row) {
    return kind == kNamed ? "named_" + row : row;
}

osg::Material *materialOf(osg::StateSet &state) {
    return static_cast<osg::Material *>(state.getAttribute(osg::StateAttribute::MATERIAL));
}

class Scene {
  public:
    std::vector<Xform *> nodes; // by node number
    ref_ptr<Xform> root;

    explicit Scene(int n, Kind kind = kPlain) : nodes(n), kind_(kind) {
        // One Geometry per mesh and material pair, sharing arrays and StateSets.
        // That leaves each leaf as a single transform with no state of its own.
        ref_ptr<osg::Geometry> meshes[16];
        for (int m = 0; m < 16; ++m) meshes[m] = makeMesh(m);
        const ref_ptr<osg::Texture2D> texture = kind == kNamed ? makeTexture() : nullptr;
        for (int material = 0; material < 32; ++material) {
            const ref_ptr<osg::StateSet> state = makeMaterial(material);
            if (texture) state->setTextureAttributeAndModes(0, texture);
            for (const auto &mesh : meshes) {
                shapes_.push_back(new osg::Geometry(*mesh, osg::CopyOp::SHALLOW_COPY));
                shapes_.back()->setStateSet(state);
            }
        }
        root = makeNode(0);
        root->getBound();
    }

    int size() const {
        return int(nodes.size());
    }
    bool isLeaf(int i) const {
        return 8 * i + 1 >= size();
    }
    osg::Material *material(int m) const {
        return materialOf(*shapes_[16 * m]->getStateSet());
    }

    // With all that is below it.
    Xform *makeNode(int i) {
        Xform *node = nodes[i] = new Xform;
        if (kind_ == kNamed) node->setName("node" + std::to_string(i));
        node->setPosition(restTranslation(i));
        node->setAttitude(Q(i));
        node->setScale(Vec3d(1, 1, 1) * restScale(i));
        if (isLeaf(i)) node->addChild(shapes_[uint32_t(i) * 2654435761u >> 23]);
        for (int c = 8 * i + 1; c <= 8 * i + 8 && c < size(); ++c) node->addChild(makeNode(c));
        return node;
    }

  private:
    Kind kind_;
    std::vector<ref_ptr<osg::Geometry>> shapes_;
};

// OSG stores no world matrices. This appends them, in depth-first order.
void collectWorld(const osg::Transform &node, Matrix world, std::vector<osg::Matrixf> &out) {
    node.computeLocalToWorldMatrix(world, nullptr);
    out.emplace_back(world);
    for (unsigned c = 0; c < node.getNumChildren(); ++c)
        if (const osg::Transform *child = node.getChild(c)->asTransform())
            collectWorld(*child, world, out);
}

std::vector<osg::Matrixf> worldOf(const osg::Node &root) {
    std::vector<osg::Matrixf> world;
    collectWorld(*root.asTransform(), Matrix(), world);
    return world;
}

double positionSum(const osg::Node &root) {
    double sum = 0;
    for (const auto &m : worldOf(root)) sum += norm1(m.getTrans());
    return sum;
}

double displacement(const std::vector<osg::Matrixf> &now, const std::vector<osg::Matrixf> &rest) {
    double sum = 0;
    for (size_t k = 0; k < now.size(); ++k) sum += norm1(now[k].getTrans() - rest[k].getTrans());
    return sum;
}

// ---------------------------------------------------------------- controllers

class KeyframeController : public osg::NodeCallback {
  public:
    explicit KeyframeController(int i) : phase_(i % 97 / 25.0) {
        auto &translations = *translation_.getOrCreateKeyframeContainer();
        auto &rotations = *rotation_.getOrCreateKeyframeContainer();
        translations.reserve(32);
        rotations.reserve(32);
        for (int k = 0; k < 32; ++k) {
            translations.push_back({k / 8.0, restTranslation(i) + W(i + 7 * (k % 31)) * 0.25});
            rotations.push_back({k / 8.0, Q(i + 5 * (k % 31))});
        }
    }

    void operator()(osg::Node *node, osg::NodeVisitor *visitor) override {
        const double time =
            std::fmod(visitor->getFrameStamp()->getSimulationTime() + phase_, 31 / 8.0);
        Vec3f translation;
        Quat rotation;
        translation_.getValueAt(time, translation);
        rotation_.getValueAt(time, rotation);
        static_cast<Xform *>(node)->setPosition(translation);
        static_cast<Xform *>(node)->setAttitude(rotation);
        if (node->getNumChildrenRequiringUpdateTraversal() > 0) traverse(node, visitor);
    }

  private:
    osgAnimation::Vec3LinearSampler translation_;
    osgAnimation::QuatSphericalLinearSampler rotation_;
    double phase_;
};

void addControllers(Scene &scene) {
    for (int i = 3; i < scene.size(); i += 10)
        scene.nodes[i]->setUpdateCallback(new KeyframeController(i));
}

// For the root. A callback on the material itself would draw the update traversal to all its users.
class Fade : public osg::NodeCallback {
  public:
    Fade(osg::Material *material, double start) : material_(material), start_(start) {}
    ~Fade() override {
        material_->setAlpha(osg::Material::FRONT_AND_BACK, 1);
    }

    void operator()(osg::Node *node, osg::NodeVisitor *visitor) override {
        const double age = visitor->getFrameStamp()->getSimulationTime() - start_;
        material_->setAlpha(osg::Material::FRONT_AND_BACK, std::clamp(1 - age / 0.25, 0.0, 1.0));
        traverse(node, visitor);
    }

  private:
    ref_ptr<osg::Material> material_;
    double start_;
};

class Updater {
  public:
    Updater() {
        visitor_.setFrameStamp(stamp_);
    }
    void run(osg::Node &root, int f) {
        stamp_->setFrameNumber(f);
        stamp_->setSimulationTime(f / 60.0);
        root.accept(visitor_);
    }

  private:
    ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
    osgUtil::UpdateVisitor visitor_;
};

// ---------------------------------------------------------------- culling

void configure(osg::Camera &camera) {
    camera.setViewport(0, 0, 256, 256);
    camera.setProjectionMatrixAsPerspective(60, 1, 1, 2000);
    camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
}

Matrix viewMatrix(int f, double z) {
    return Matrix::translate(-(f % 16), 0, -z);
}

class Culler {
  public:
    explicit Culler(osg::Node *root) {
        view_->setDefaults(0);
        view_->setFrameStamp(new osg::FrameStamp);
        view_->setSceneData(root);
        configure(*view_->getCamera());
        view_->setCullSettings(*view_->getCamera());
    }

    void run(int f) {
        view_->setViewMatrix(viewMatrix(f, 50));
        view_->cull();
    }

    // The listed leaves whose origin is inside the frustum, each counted as its material's alpha.
    double check() const {
        double listed = 0, inside = 0;
        for (const osgUtil::StateGraph *group : view_->getRenderStage()->getStateGraphList()) {
            for (const auto &leaf : group->_leaves) {
                const Vec3d p = leaf->_modelview->getTrans();
                const double half = -p.z() * std::tan(osg::PI / 6);
                const osg::Material *material = materialOf(*leaf->_drawable->getStateSet());
                if (-p.z() >= 1 && -p.z() <= 2000 && std::abs(p.x()) <= half &&
                    std::abs(p.y()) <= half)
                    inside += material->getDiffuse(osg::Material::FRONT).a();
                ++listed;
            }
        }
        if (inside >= 10000 && listed > 1.1 * inside)
            fail("the draw list holds too many hidden leaves");
        return inside;
    }

  private:
    ref_ptr<osgUtil::SceneView> view_ = new osgUtil::SceneView;
};

// ---------------------------------------------------------------- workloads

void build(int n) {
    std::unique_ptr<Scene> scene;
    const double ms =
        measure([&](int) { scene = std::make_unique<Scene>(n); }, [&] { scene.reset(); });
    report("build", n, ms, "ms", positionSum(*scene->root));
}

void updateAll(int n) {
    Scene scene(n);
    const auto rest = worldOf(*scene.root);
    std::vector<osg::Matrixf> world;
    const double ms = measure([&](int f) {
        for (int i = 0; i < n; ++i) scene.nodes[i]->setAttitude(Q(i + f));
        world.clear();
        collectWorld(*scene.root, Matrix(), world);
        scene.root->getBound();
    });
    report("update_all", n, ms, "ms", displacement(world, rest));
}

void updateSparse(int n) {
    Scene scene(n);
    struct Mover {
        int i;
        Matrix parentWorld, world; // the parent never moves, so its matrix is kept
        Vec3d rest;
    };
    std::vector<Mover> movers;
    for (int i = 100; i < n; i += 100) {
        if (!scene.isLeaf(i)) continue;
        osg::NodePath path = scene.nodes[i]->getParentalNodePaths().front();
        const Vec3d rest = osg::computeLocalToWorld(path).getTrans();
        path.pop_back();
        movers.push_back({i, osg::computeLocalToWorld(path), Matrix(), rest});
    }
    const double ms = measure([&](int f) {
        for (Mover &m : movers) {
            Xform &node = *scene.nodes[m.i];
            node.setPosition(restTranslation(m.i) + W(m.i + f) * 0.5);
            m.world = m.parentWorld;
            node.computeLocalToWorldMatrix(m.world, nullptr);
        }
        scene.root->getBound();
    });
    double check = 0;
    for (const Mover &m : movers) check += norm1(m.world.getTrans() - m.rest);
    report("update_sparse", n, ms, "ms", check);
}

void animate(int n) {
    Scene scene(n);
    const auto rest = worldOf(*scene.root);
    addControllers(scene);
    Updater updater;
    const double ms = measure([&](int f) { updater.run(*scene.root, f); });
    report("animate", n, ms, "ms", displacement(worldOf(*scene.root), rest));
}

void cull(int n) {
    Scene scene(n);
    Culler culler(scene.root);
    const double ms = measure([&](int f) { culler.run(f); });
    report("cull", n, ms, "ms", culler.check());
}

template <Kind kind> void frame(int n) {
    Scene scene(n, kind);
    addControllers(scene);
    Updater updater;
    Culler culler(scene.root);
    const double ms = measure([&](int f) {
        updater.run(*scene.root, f);
        scene.root->getBound();
        culler.run(f);
    });
    report(rowName(kind, "frame"), n, ms, "ms", culler.check());
}

void changingFrame(int n) {
    Scene scene(n, kNamed);
    addControllers(scene);
    std::vector<int> animated, absent;
    for (int i = 3; i < n; i += 10)
        if (scene.isLeaf(i)) animated.push_back(i);
    const size_t turnover = std::min<size_t>(20, animated.size());
    Updater updater;
    Culler culler(scene.root);
    const double ms = measure([&](int f) {
        for (int i : absent) {
            Xform *leaf = scene.makeNode(i);
            leaf->setUpdateCallback(new KeyframeController(i));
            scene.nodes[(i - 1) / 8]->addChild(leaf);
        }
        absent.clear();
        for (uint64_t k = 0; k < turnover; ++k) {
            const int i = animated[(20 * f + k) * 2654435761u % animated.size()];
            scene.nodes[(i - 1) / 8]->removeChild(scene.nodes[i]);
            absent.push_back(i);
        }
        scene.root->setUpdateCallback(new Fade(scene.material(f % 32), (f - 1) / 60.0));
        updater.run(*scene.root, f);
        scene.root->getBound();
        culler.run(f);
    });
    report("changing_frame", n, ms, "ms", culler.check());
    if (worldOf(*scene.root).size() != n - turnover) fail("the scene did not keep its size");
}

void pick(int n) {
    Scene scene(n);
    ref_ptr<osg::KdTreeBuilder> kdTrees = new osg::KdTreeBuilder;
    scene.root->accept(*kdTrees);
    double check = 0;
    const double ms = measure([&](int) {
        check = 0;
        for (int j = 0; j < 1000; ++j) {
            ref_ptr<osgUtil::LineSegmentIntersector> ray = new osgUtil::LineSegmentIntersector(
                Vec3d(200 * std::sin(1.1 * j), 200 * std::cos(1.7 * j), 600),
                Vec3d(200 * std::sin(2.3 * j), 200 * std::cos(0.7 * j), -600));
            ray->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
            osgUtil::IntersectionVisitor visitor(ray);
            scene.root->accept(visitor);
            if (ray->containsIntersections()) check += ray->getFirstIntersection().ratio;
        }
    });
    report("pick", n, ms, "ms", check);
}

void skin(int) {
    constexpr int kCharacters = 100, kBones = 32, kVertices = 2000;
    ref_ptr<osg::Vec3Array> points = new osg::Vec3Array, normals = new osg::Vec3Array;
    ref_ptr<osgAnimation::VertexInfluenceMap> influences = new osgAnimation::VertexInfluenceMap;
    for (int v = 0; v < kVertices; ++v) {
        const int first = 28 * v / kVertices;
        const double y = 28.0 * v / kVertices, u = y - first;
        const double weights[] = {0.4 - 0.3 * u, 0.3 - 0.1 * u, 0.2 + 0.1 * u, 0.1 + 0.3 * u};
        points->push_back(Vec3f(std::cos(v), y, std::sin(v)));
        normals->push_back(Vec3f(std::cos(v), 0, std::sin(v)));
        for (int k = 0; k < 4; ++k)
            (*influences)[std::to_string(first + k)].emplace_back(v, weights[k]);
    }
    for (auto &[name, influence] : *influences) influence.setName(name);
    ref_ptr<osg::Geometry> source = new osg::Geometry;
    source->setVertexArray(points);
    source->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);

    ref_ptr<osg::Group> root = new osg::Group;
    std::vector<osgAnimation::Bone *> bones;
    std::vector<osgAnimation::RigGeometry *> rigs;
    for (int c = 0; c < kCharacters; ++c) {
        auto *skeleton = new osgAnimation::Skeleton;
        root->addChild(skeleton);
        for (int b = 0; b < kBones; ++b) {
            auto *bone = new osgAnimation::Bone(std::to_string(b));
            bone->setInvBindMatrixInSkeletonSpace(Matrix::translate(0, -b, 0));
            if (b == 0)
                skeleton->addChild(bone);
            else
                bones.back()->addChild(bone);
            bones.push_back(bone);
        }
        rigs.push_back(new osgAnimation::RigGeometry); // the software rig is the default
        rigs.back()->setSourceGeometry(source);
        rigs.back()->setInfluenceMap(influences);
        skeleton->addChild(rigs.back());
    }

    Updater updater;
    const double ms = measure([&](int f) {
        for (int c = 0; c < kCharacters; ++c) {
            Matrix world;
            for (int b = 0; b < kBones; ++b) {
                Matrix local(Q(c + b + f));
                local.setTrans(0, b > 0, 0);
                world.preMult(local);
                bones[c * kBones + b]->setMatrix(local);
                bones[c * kBones + b]->setMatrixInSkeletonSpace(world);
            }
        }
        updater.run(*root, f);
    });
    double check = 0;
    for (const auto *rig : rigs) {
        const auto &p = static_cast<const osg::Vec3Array &>(*rig->getVertexArray());
        const auto &n = static_cast<const osg::Vec3Array &>(*rig->getNormalArray());
        for (int v = 0; v < kVertices; ++v)
            check += norm1(p[v] - (*points)[v]) + norm1(n[v] - (*normals)[v]);
    }
    report("skin", kCharacters * kBones, ms, "ms", check);
}

void draw(int) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1); // rasterise on the timed thread
    ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
    traits->readDISPLAY();
    traits->setUndefinedScreenDetailsToDefaultScreen();
    traits->width = traits->height = 256;
    traits->pbuffer = true;
    traits->doubleBuffer = false;
    ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits);
    if (!context) fail("draw needs an X display with OpenGL");

    Scene scene(11429);
    osg::StateSet &state = *scene.root->getOrCreateStateSet();
    ref_ptr<osg::LightModel> lightModel = new osg::LightModel;
    lightModel->setAmbientIntensity(osg::Vec4(0.2f, 0.2f, 0.2f, 1));
    state.setAttribute(lightModel);
    state.setMode(GL_RESCALE_NORMAL, osg::StateAttribute::ON);
    state.setMode(GL_CULL_FACE, osg::StateAttribute::ON);

    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setReleaseContextAtEndOfFrameHint(false);
    viewer.getLight()->setAmbient(osg::Vec4(0, 0, 0, 1));
    viewer.getLight()->setDiffuse(osg::Vec4(0.8f, 0.8f, 0.8f, 1));
    viewer.getLight()->setSpecular(osg::Vec4(0, 0, 0, 1));
    osg::Camera &camera = *viewer.getCamera();
    configure(camera);
    camera.setGraphicsContext(context);
    camera.setClearColor(osg::Vec4(0, 0, 0, 1));
    camera.setDrawBuffer(GL_FRONT);
    camera.setReadBuffer(GL_FRONT);
    viewer.setSceneData(scene.root);
    viewer.realize();

    const double ms = measure([&](int f) {
        camera.setViewMatrix(viewMatrix(f, 900));
        viewer.frame();
        glFinish();
    });
    std::vector<unsigned char> pixels(256 * 256 * 3);
    glReadPixels(0, 0, 256, 256, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    double check = 0;
    for (unsigned char value : pixels) check += value;
    report("draw", scene.size(), ms, "ms", check);
}

// Reads and writes .osgb in memory.
class Codec {
  public:
    explicit Codec(bool zlib) : options_(new osgDB::Options(zlib ? "Compressor=zlib" : "")) {
        if (!plugin_) fail("the osgb plugin is missing");
        options_->setPluginStringData("fileType", "Binary");
    }

    void write(const osg::Node &root, std::stringstream &stream) const {
        stream.seekp(0);
        if (!plugin_->writeNode(root, stream, options_).success()) fail("could not save");
    }

    ref_ptr<osg::Node> read(std::stringstream &stream) const {
        stream.clear();
        stream.seekg(0);
        ref_ptr<osg::Node> root = plugin_->readNode(stream, options_).getNode();
        if (!root) fail("could not load");
        root->getBound();
        return root;
    }

  private:
    osgDB::ReaderWriter *plugin_ = osgDB::Registry::instance()->getReaderWriterForExtension("osgb");
    ref_ptr<osgDB::Options> options_;
};

// Of a scene that was read back, which must have kept its names and texture if it had any.
double loadedPositionSum(const osg::Node &root, Kind kind) {
    const osg::Node *first = &root;
    while (first->asGroup()) first = first->asGroup()->getChild(0);
    const osg::StateAttribute *texture =
        first->getStateSet()->getTextureAttribute(0, osg::StateAttribute::TEXTURE);
    if (kind == kNamed &&
        (first->getParent(0)->getName().empty() || !texture || !texture->asTexture()->getImage(0)))
        fail("a name or the texture was lost");
    return positionSum(root);
}

template <Kind kind> void save(int n) {
    const Scene scene(n, kind);
    for (const std::string form : {"raw", "zlib"}) {
        const Codec codec(form == "zlib");
        std::stringstream stream;
        const double ms = measure([&](int) { codec.write(*scene.root, stream); });
        const double bytes = stream.str().size(),
                     check = loadedPositionSum(*codec.read(stream), kind);
        report(rowName(kind, "save_" + form), n, ms, "ms", check);
        report(rowName(kind, "size_" + form), n, bytes, "bytes", check);
    }
}

template <Kind kind> void load(int n) {
    const Scene scene(n, kind);
    for (const std::string form : {"raw", "zlib"}) {
        const Codec codec(form == "zlib");
        std::stringstream stream;
        codec.write(*scene.root, stream);
        ref_ptr<osg::Node> root;
        const double ms = measure([&](int) { root = codec.read(stream); }, [&] { root = nullptr; });
        report(rowName(kind, "load_" + form), n, ms, "ms", loadedPositionSum(*root, kind));
    }
}

double anonymousResidentBytes() {
    double size = 0, resident = 0, shared = 0;
    if (!(std::ifstream("/proc/self/statm") >> size >> resident >> shared))
        fail("cannot read statm");
    return (resident - shared) * sysconf(_SC_PAGESIZE);
}

template <Kind kind> void memory(int n) {
    const double before = anonymousResidentBytes();
    const Scene scene(n, kind);
    const double bytes =
        anonymousResidentBytes() - before - double(n) * sizeof(Xform *); // less our index
    report(rowName(kind, "memory"), n, bytes / n, "bytes/node", positionSum(*scene.root));
}

struct Workload {
    const char *name;
    void (*run)(int nodes);
};

const Workload kWorkloads[] = {
    {"build", build},
    {"update_all", updateAll},
    {"update_sparse", updateSparse},
    {"animate", animate},
    {"cull", cull},
    {"frame", frame<kPlain>},
    {"pick", pick},
    {"skin", skin},
    {"draw", draw},
    {"save", save<kPlain>},
    {"load", load<kPlain>},
    {"memory", memory<kPlain>},
    {"named_frame", frame<kNamed>},
    {"named_save", save<kNamed>},
    {"named_load", load<kNamed>},
    {"named_memory", memory<kNamed>},
    {"changing_frame", changingFrame},
};

// Each workload gets a process of its own, so none inherits a fragmented heap.
bool runIsolated(const Workload &workload, int nodes) {
    const pid_t child = fork();
    if (child == 0) {
        workload.run(nodes);
        std::fflush(stdout);
        _exit(0);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return true;
    std::fprintf(stderr, "peer_osg: %s failed\n", workload.name);
    return false;
}

[[noreturn]] void usage() {
    std::fputs("usage: peer_osg [--nodes N] [WORKLOAD...]\nN: 1 to 100000000\nworkloads:", stderr);
    for (const Workload &w : kWorkloads) std::fprintf(stderr, " %s", w.name);
    std::fputs("\n", stderr);
    std::exit(2);
}

} // namespace

int main(int argc, char **argv) {
    long nodes = 100000;
    std::vector<Workload> chosen;
    for (int a = 1; a < argc; ++a) {
        const std::string arg = argv[a];
        if (arg == "--nodes" && a + 1 < argc) {
            char *end;
            nodes = std::strtol(argv[++a], &end, 10);
            if (*end || nodes < 1 || nodes > 100000000) usage();
            continue;
        }
        const auto found = std::find_if(std::begin(kWorkloads), std::end(kWorkloads),
                                        [&](const Workload &w) { return arg == w.name; });
        if (found == std::end(kWorkloads)) usage();
        chosen.push_back(*found);
    }
    if (chosen.empty()) chosen.assign(std::begin(kWorkloads), std::end(kWorkloads));

    bool ok = true;
    for (const Workload &workload : chosen) ok &= runIsolated(workload, int(nodes));
    return ok ? 0 : 1;
}
