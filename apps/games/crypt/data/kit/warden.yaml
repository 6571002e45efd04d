# The keeper of the key. No blow stops its own, so roll out of the way.
bough: 1
root:
  type: Instance
  source: skeleton.yaml
  changes:
    - {node: figure, set: {scale: [1.6, 1.6, 1.6]}}
    - {node: monster, part: "states[0]", set: {diffuse: [0.6, 0.25, 0.22, 1]}}
    - {node: monster, part: "user_data[0]/components[0]", set: {rest: 0.8}}
    - {node: monster, part: "user_data[0]/components[1]", set: {health: 10, damage: 2, speed: 2.8, reach: 2.7, steady: true}}
