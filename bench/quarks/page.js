// The workloads on three.quarks.
import * as three from "three";
import * as quarks from "three.quarks";

const [WIDTH, HEIGHT, STEP, LIFE, DISC_SIDE] = [1280, 720, 1 / 60, 2, 64];

const renderer = new three.WebGLRenderer({ depth: false });
renderer.setSize(WIDTH, HEIGHT);
renderer.outputColorSpace = three.LinearSRGBColorSpace;
const gl = renderer.getContext();
const camera = new three.OrthographicCamera(0, WIDTH, HEIGHT, 0, -1000, 1000);
const batches = new quarks.BatchedRenderer();
const scene = new three.Scene().add(batches);
const material = new three.MeshBasicMaterial({ map: paintDisc(), transparent: true, depthTest: false });
const systems = [];
const lines = [];

function paintDisc() {
  const bytes = new Uint8ClampedArray(DISC_SIDE * DISC_SIDE * 4).fill(255);
  for (let i = 0; i < DISC_SIDE * DISC_SIDE; i++) {
    const [u, v] = [i % DISC_SIDE, Math.floor(i / DISC_SIDE)].map((texel) => (texel + 0.5) / DISC_SIDE - 0.5);
    bytes[i * 4 + 3] = 255 * (1 - 2 * Math.hypot(u, v));
  }
  const disc = new three.DataTexture(new Uint8Array(bytes), DISC_SIDE, DISC_SIDE);
  return Object.assign(disc, { minFilter: three.LinearFilter, magFilter: three.LinearFilter, needsUpdate: true });
}

/** The library's own cone and rectangle crowd their middles. */
function shapeFrom(initialize) {
  return Object.assign(new quarks.PointEmitter(), { initialize });
}

function addSystem(alive, x, y, colors, settings) {
  const fade = new quarks.Gradient(
    colors.map((rgba, at) => [new quarks.Vector3(...rgba), at]),
    colors.map((rgba, at) => [rgba[3], at]),
  );
  const system = new quarks.ParticleSystem({
    material,
    worldSpace: true,
    emissionOverTime: new quarks.ConstantValue(alive / LIFE),
    // A particle ages by one step as it is born.
    startLife: new quarks.ConstantValue(LIFE + STEP / 2),
    startRotation: new quarks.IntervalValue(0, 2 * Math.PI),
    behaviors: [new quarks.ColorOverLife(fade), new quarks.RotationOverLife(new quarks.IntervalValue(-2, 2))],
    ...settings,
  });
  system.emitter.position.set(x, y, 0);
  scene.add(system.emitter);
  batches.addSystem(system);
  systems.push(system);
  return system;
}

function addFountain(alive, x, y, scale) {
  const [orange, red] = [
    [1, 0.6, 0.1, 1],
    [1, 0.1, 0, 0.25],
  ];
  const system = addSystem(alive, x, y, [orange, red], {
    shape: shapeFrom(({ position, velocity, startSpeed }) => {
      const [up, turn] = [three.MathUtils.randFloat(Math.cos((25 * Math.PI) / 180), 1), Math.random() * 2 * Math.PI];
      const out = Math.sqrt(1 - up * up);
      position.set(0, 0, 0);
      velocity.set(out * Math.cos(turn), up, out * Math.sin(turn)).multiplyScalar(startSpeed);
    }),
    startSpeed: new quarks.IntervalValue(450 * scale, 700 * scale),
    startSize: new quarks.ConstantValue(10 * scale),
  });
  const shrink = new quarks.PiecewiseBezier([[new quarks.Bezier(1, 1 - 0.4 / 3, 1 - 0.8 / 3, 0.6), 0]]);
  system.addBehavior(new quarks.SizeOverLife(shrink));
  system.addBehavior(new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(400 * scale)));
}

function addPuffs() {
  const [light, dark] = [
    [0.9, 0.9, 0.9, 0.5],
    [0.3, 0.3, 0.4, 0.25],
  ];
  const box = shapeFrom(({ position, velocity }) => {
    position.set(three.MathUtils.randFloatSpread(1024), three.MathUtils.randFloatSpread(464), 0);
    velocity.set(0, 0, 0);
  });
  addSystem(200, 640, 360, [light, dark], { shape: box, startSize: new quarks.ConstantValue(256) });
}

/** Only the last step fills the draw data. */
function advance(steps = 1) {
  for (let i = 1; i < steps; i++) {
    systems.forEach((system) => system.update(STEP));
  }
  batches.update(STEP);
}

function draw() {
  renderer.render(scene, camera);
  // In WebGL only reading waits for the drawing.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** Notes `count` samples, each the mean of `repeats` runs of the job. */
function measure(count, repeats, job) {
  for (let sample = 0; sample < count; sample++) {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) {
      job();
    }
    lines.push(`sample ${(performance.now() - start) / repeats}`);
  }
}

function measureUpdates() {
  advance(125);
  measure(4, 10, advance);
}

function measureFrames() {
  advance(125);
  draw();
  draw();
  measure(8, 1, () => {
    advance();
    draw();
  });
}

const workloads = {
  "cpu-fountain"() {
    addFountain(100000, 640, 20, 1);
    measureUpdates();
  },
  "cpu-instances"() {
    for (let i = 0; i < 1000; i++) {
      addFountain(50, 328 + (i % 40) * 16, 20 + Math.floor(i / 40) * 14, 0.5);
    }
    measureUpdates();
  },
  "seek-10s"() {
    addFountain(10000, 640, 20, 1);
    measure(3, 1, () => {
      systems[0].restart();
      advance(600);
    });
  },
  "frame-fountain"() {
    addFountain(100000, 640, 20, 1);
    measureFrames();
  },
  "frame-puffs"() {
    addPuffs();
    measureFrames();
  },
};

globalThis.race = (workload) => {
  workloads[workload]();
  const live = systems.reduce((sum, system) => sum + system.particleNum, 0);
  const driver = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  return [...lines, `live ${live}`, `renderer ${driver}`].join("\n");
};

/** A PNG, as base64. */
globalThis.picture = () => {
  draw();
  return renderer.domElement.toDataURL().split(",")[1];
};
