# Small, quick and frail. It lies still until the key is taken.
bough: 1
root:
  type: Instance
  source: skeleton.yaml
  changes:
    - {node: figure, set: {scale: [0.75, 0.75, 0.75]}}
    - {node: monster, part: "states[0]", set: {diffuse: [0.55, 0.8, 0.45, 1]}}
    - {node: monster, part: "user_data[0]/components[0]", set: {sight: 0}}
    - {node: monster, part: "user_data[0]/components[1]", set: {health: 1, speed: 5.2, reach: 1.6}}
