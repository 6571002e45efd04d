# A coin that spins and bobs. A model in any format that Bough reads could stand in its place.
bough: 1
root:
  type: Node
  translation: [0, 0.8, 0]
  controllers:
    - {type: SpinController, rate: 3}
    - {type: WaveController, field: translation.y, amplitude: 0.15, period: 1.5}
  children:
    - type: Mesh
      rotation: {axis: [1, 0, 0], degrees: 90}
      geometry: {type: Cylinder, radius: 0.5, height: 0.12}
      states: [{type: Material, diffuse: [1, 0.8, 0.15, 1], emissive: [0.3, 0.2, 0]}]
