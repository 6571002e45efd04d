# The level of crypt. Edit it in the viewer, and bake its paths again after moving a wall.
bough: 1
types: {'bough:Instance': {}, 'bough:NavBake': {}, 'bough:NavMesh': {}}
root:
  type: Node
  name: root
  children:
    - type: Node
      name: crypt
      children:
        - type: Instance
          name: floor
          translation: [-12, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 2
          translation: [-8, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 3
          translation: [-4, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 4
          translation: [0, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 5
          translation: [4, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 6
          translation: [8, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 7
          translation: [12, -4, -8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 8
          translation: [-12, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 9
          translation: [-8, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 10
          translation: [-4, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 11
          translation: [0, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 12
          translation: [4, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 13
          translation: [8, -4, -4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 14
          translation: [-12, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 15
          translation: [-8, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 16
          translation: [-4, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 17
          translation: [0, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 18
          translation: [4, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 19
          translation: [8, -4, 0]
          source: kit/floor.yaml
        - type: Instance
          name: floor 20
          translation: [-12, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 21
          translation: [-8, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 22
          translation: [-4, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 23
          translation: [0, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 24
          translation: [4, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 25
          translation: [8, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 26
          translation: [12, -4, 4]
          source: kit/floor.yaml
        - type: Instance
          name: floor 27
          translation: [-12, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 28
          translation: [-8, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 29
          translation: [-4, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 30
          translation: [0, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 31
          translation: [4, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 32
          translation: [8, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: floor 33
          translation: [12, -4, 8]
          source: kit/floor.yaml
        - type: Instance
          name: stairs
          translation: [12, -4, -2]
          source: kit/stairs.yaml
        - type: Instance
          name: wall
          translation: [-12, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 2
          translation: [-8, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 3
          translation: [-4, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 4
          translation: [0, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 5
          translation: [4, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 6
          translation: [8, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 7
          translation: [12, -4, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 8
          translation: [4, -4, -6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 9
          translation: [8, -4, -6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 10
          translation: [-12, -4, 2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 11
          translation: [-4, -4, 2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 12
          translation: [0, -4, 2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 13
          translation: [4, -4, 2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 14
          translation: [12, -4, 2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 15
          translation: [-8, -4, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 16
          translation: [-12, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 17
          translation: [-8, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 18
          translation: [-4, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 19
          translation: [0, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 20
          translation: [4, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 21
          translation: [8, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 22
          translation: [12, -4, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 23
          translation: [-14, -4, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 24
          translation: [-2, -4, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 25
          translation: [14, -4, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 26
          translation: [-14, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 27
          translation: [-2, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 28
          translation: [2, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 29
          translation: [10, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 30
          translation: [14, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 31
          translation: [-14, -4, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 32
          translation: [-2, -4, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 33
          translation: [10, -4, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 34
          translation: [14, -4, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 35
          translation: [-14, -4, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 36
          translation: [-6, -4, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 37
          translation: [6, -4, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 38
          translation: [14, -4, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 39
          translation: [-14, -4, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 40
          translation: [14, -4, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: pillar
          translation: [-10, -4, -6]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 2
          translation: [-6, -4, -6]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 3
          translation: [-10, -4, -2]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 4
          translation: [-6, -4, -2]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 5
          translation: [-2, -4, 6]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 6
          translation: [2, -4, 6]
          source: kit/pillar.yaml
        - type: Instance
          name: tomb
          translation: [-12, -4, -8]
          source: kit/tomb.yaml
        - type: Instance
          name: tomb 2
          translation: [-4, -4, -8]
          source: kit/tomb.yaml
        - type: Instance
          name: tomb 3
          translation: [-12, -4, 0]
          source: kit/tomb.yaml
        - type: Instance
          name: tomb 4
          translation: [0, -4, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/tomb.yaml
        - type: Instance
          name: tomb 5
          translation: [5, -4, -3]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/tomb.yaml
        - type: Instance
          name: barrel
          translation: [13, -4, 9]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 2
          translation: [13, -4, 3]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 3
          translation: [9, -4, -5]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 4
          translation: [-13, -4, 3]
          source: kit/barrel.yaml
        - type: Instance
          name: potion
          translation: [8, -4, -4]
          source: kit/potion.yaml
        - type: Instance
          name: potion 2
          translation: [-4, -4, 4]
          source: kit/potion.yaml
        - type: Instance
          name: potion 3
          translation: [-4, -4, 0]
          source: kit/potion.yaml
        - type: Instance
          name: key
          translation: [-8, -4, -9]
          source: kit/key.yaml
        - type: Instance
          name: skeleton
          translation: [0, -4, -9]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 2
          translation: [-3, -4, 3]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 3
          translation: [4, -4, 3]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 4
          translation: [-12, -4, 6]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 5
          translation: [-13, -4, -2]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 6
          translation: [3, -4, -1]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 7
          translation: [12, -4, 6]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 8
          translation: [-3, -4, -4]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: lurker
          translation: [3, -4, -5]
          source: kit/lurker.yaml
        - type: Instance
          name: lurker 2
          translation: [11, -4, 3]
          source: kit/lurker.yaml
        - type: Instance
          name: lurker 3
          translation: [8, -4, -9]
          source: kit/lurker.yaml
        - type: Instance
          name: lurker 4
          translation: [-5, -4, 9]
          rotation: [0, 1, 0, 0]
          source: kit/lurker.yaml
        - type: Instance
          name: warden
          translation: [-8, -4, -6]
          source: kit/warden.yaml
        - type: Instance
          name: torch
          translation: [12, -4, -10]
          source: kit/torch.yaml
        - type: Instance
          name: torch 2
          translation: [6, -4, -6]
          source: kit/torch.yaml
        - type: Instance
          name: torch 3
          translation: [0, -4, 2]
          source: kit/torch.yaml
        - type: Instance
          name: torch 4
          translation: [-8, -4, -10]
          source: kit/torch.yaml
        - type: Instance
          name: torch 5
          translation: [-2, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 6
          translation: [-14, -4, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 7
          translation: [-14, -4, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 8
          translation: [14, -4, 4]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
    - type: Node
      name: chapel
      children:
        - type: Instance
          name: floor 34
          translation: [0, 0, -12]
          source: kit/floor.yaml
        - type: Instance
          name: floor 35
          translation: [0, 0, 12]
          source: kit/floor.yaml
        - type: Instance
          name: vault
          translation: [-12, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 2
          translation: [-8, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 3
          translation: [-4, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 4
          translation: [0, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 5
          translation: [4, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 6
          translation: [8, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 7
          translation: [12, 0, -8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 8
          translation: [-12, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 9
          translation: [-8, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 10
          translation: [-4, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 11
          translation: [0, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 12
          translation: [4, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 13
          translation: [8, 0, -4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 14
          translation: [-12, 0, 0]
          source: kit/vault.yaml
        - type: Instance
          name: vault 15
          translation: [-8, 0, 0]
          source: kit/vault.yaml
        - type: Instance
          name: vault 16
          translation: [-4, 0, 0]
          source: kit/vault.yaml
        - {type: Instance, name: vault 17, source: kit/vault.yaml}
        - type: Instance
          name: vault 18
          translation: [4, 0, 0]
          source: kit/vault.yaml
        - type: Instance
          name: vault 19
          translation: [8, 0, 0]
          source: kit/vault.yaml
        - type: Instance
          name: vault 20
          translation: [-12, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 21
          translation: [-8, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 22
          translation: [-4, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 23
          translation: [0, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 24
          translation: [4, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 25
          translation: [8, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 26
          translation: [12, 0, 4]
          source: kit/vault.yaml
        - type: Instance
          name: vault 27
          translation: [-12, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 28
          translation: [-8, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 29
          translation: [-4, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 30
          translation: [0, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 31
          translation: [4, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 32
          translation: [8, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: vault 33
          translation: [12, 0, 8]
          source: kit/vault.yaml
        - type: Instance
          name: wall 41
          translation: [0, 0, -14]
          source: kit/wall.yaml
        - type: Instance
          name: wall 42
          translation: [-12, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 43
          translation: [-8, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 44
          translation: [-4, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 45
          translation: [4, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 46
          translation: [8, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 47
          translation: [12, 0, -10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 48
          translation: [12, 0, -6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 49
          translation: [-8, 0, -2]
          source: kit/wall.yaml
        - type: Instance
          name: wall 50
          translation: [-12, 0, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 51
          translation: [-8, 0, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 52
          translation: [-4, 0, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 53
          translation: [4, 0, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 54
          translation: [8, 0, 6]
          source: kit/wall.yaml
        - type: Instance
          name: wall 55
          translation: [12, 0, 10]
          source: kit/wall.yaml
        - type: Instance
          name: wall 56
          translation: [0, 0, 14]
          source: kit/wall.yaml
        - type: Instance
          name: wall 57
          translation: [-2, 0, -12]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 58
          translation: [2, 0, -12]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 59
          translation: [-14, 0, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 60
          translation: [-6, 0, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 61
          translation: [14, 0, -8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 62
          translation: [-14, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 63
          translation: [-6, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 64
          translation: [6, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 65
          translation: [10, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 66
          translation: [14, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 67
          translation: [-14, 0, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 68
          translation: [6, 0, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 69
          translation: [10, 0, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 70
          translation: [14, 0, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 71
          translation: [-14, 0, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 72
          translation: [-6, 0, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 73
          translation: [6, 0, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 74
          translation: [14, 0, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 75
          translation: [-2, 0, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 76
          translation: [2, 0, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 77
          translation: [10, 0, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 78
          translation: [14, 0, 8]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 79
          translation: [-2, 0, 12]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: wall 80
          translation: [2, 0, 12]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/wall.yaml
        - type: Instance
          name: door
          translation: [0, 0, -10]
          source: kit/door.yaml
        - type: Instance
          name: pillar 7
          translation: [-2, 0, -6]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 8
          translation: [2, 0, -6]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 9
          translation: [-2, 0, 2]
          source: kit/pillar.yaml
        - type: Instance
          name: pillar 10
          translation: [2, 0, 2]
          source: kit/pillar.yaml
        - type: Instance
          name: tomb 6
          translation: [-10, 0, 3]
          source: kit/tomb.yaml
        - type: Instance
          name: tomb 7
          translation: [-8, 0, -7]
          source: kit/tomb.yaml
        - type: Instance
          name: barrel 5
          translation: [-13, 0, -9]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 6
          translation: [-12, 0, -9]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 7
          translation: [13, 0, -9]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 8
          translation: [-13, 0, 5]
          source: kit/barrel.yaml
        - type: Instance
          name: barrel 9
          translation: [5, 0, 5]
          source: kit/barrel.yaml
        - type: Instance
          name: potion 4
          translation: [-11, 0, -7]
          source: kit/potion.yaml
        - type: Instance
          name: potion 5
          translation: [12, 0, 8]
          source: kit/potion.yaml
        - type: Instance
          name: skeleton 9
          translation: [-4, 0, -6]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 10
          translation: [-12, 0, 0]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 11
          translation: [9, 0, 5]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 12
          translation: [4, 0, -7]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: skeleton 13
          translation: [12, 0, -8]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/skeleton.yaml
        - type: Instance
          name: lurker 5
          translation: [-13, 0, -6]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/lurker.yaml
        - type: Instance
          name: lurker 6
          translation: [-5, 0, 5]
          rotation: [0, 1, 0, 0]
          source: kit/lurker.yaml
        - type: Instance
          name: torch 9
          translation: [-3, 0, -10]
          source: kit/torch.yaml
        - type: Instance
          name: torch 10
          translation: [3, 0, -10]
          source: kit/torch.yaml
        - type: Instance
          name: torch 11
          translation: [-14, 0, -4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 12
          translation: [-14, 0, 4]
          rotation: [0, 0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 13
          translation: [10, 0, 0]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 14
          translation: [14, 0, 4]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: torch 15
          translation: [2, 0, 8]
          rotation: [0, -0.7071068, 0, 0.7071068]
          source: kit/torch.yaml
        - type: Instance
          name: hero
          translation: [0, 0, 8]
          source: kit/hero.yaml
        - type: Instance
          name: night
          translation: [0, 0, 12]
          source: kit/night.yaml
    - type: NavMesh
      name: paths
      blocked_by: 5
      baked:
        type: NavBake
        grid: [[0.1, 0, 0, -14.45], [0, 0.1, 0, -4.1], [0, 0, 0.1, -14.45]]
        radius: 4
        height: 18
        step_height: 3.5
        fingerprint: 2033497178
        vertices:
          - [136, 41, 39]
          - [153, 41, 39]
          - [155, 41, 37]
          - [158, 41, 37]
          - [158, 41, 11]
          - [131, 41, 11]
          - [131, 41, 37]
          - [134, 41, 37]
          - [137, 41, 50]
          - [152, 41, 50]
          - [128, 41, 53]
          - [128, 41, 64]
          - [164, 41, 64]
          - [192, 41, 64]
          - [192, 41, 51]
          - [169, 41, 51]
          - [166, 41, 53]
          - [155, 41, 53]
          - [134, 41, 53]
          - [11, 1, 64]
          - [15, 1, 64]
          - [15, 1, 51]
          - [11, 1, 51]
          - [11, 41, 64]
          - [54, 41, 64]
          - [57, 41, 59]
          - [64, 41, 58]
          - [64, 41, 51]
          - [33, 41, 51]
          - [33, 41, 58]
          - [29, 41, 63]
          - [19, 41, 62]
          - [35, 1, 64]
          - [64, 1, 64]
          - [64, 1, 51]
          - [34, 1, 51]
          - [95, 1, 64]
          - [95, 1, 51]
          - [71, 41, 58]
          - [75, 41, 64]
          - [78, 41, 64]
          - [78, 41, 51]
          - [91, 41, 64]
          - [123, 41, 53]
          - [120, 41, 51]
          - [91, 41, 51]
          - [115, 1, 64]
          - [118, 1, 64]
          - [118, 1, 51]
          - [114, 1, 51]
          - [131, 1, 64]
          - [192, 1, 64]
          - [192, 1, 51]
          - [131, 1, 51]
          - [256, 1, 64]
          - [256, 1, 51]
          - [204, 41, 64]
          - [256, 41, 64]
          - [256, 41, 51]
          - [278, 1, 64]
          - [278, 1, 51]
          - [278, 41, 64]
          - [270, 41, 63]
          - [267, 41, 60]
          - [266, 41, 51]
          - [12, 1, 128]
          - [20, 1, 128]
          - [31, 1, 128]
          - [35, 1, 128]
          - [35, 1, 121]
          - [41, 1, 115]
          - [44, 1, 115]
          - [44, 1, 94]
          - [41, 1, 94]
          - [35, 1, 88]
          - [36, 1, 80]
          - [34, 1, 79]
          - [30, 1, 81]
          - [19, 1, 81]
          - [15, 1, 77]
          - [12, 41, 128]
          - [37, 41, 128]
          - [37, 41, 120]
          - [40, 41, 117]
          - [64, 41, 118]
          - [64, 41, 91]
          - [59, 41, 91]
          - [55, 41, 87]
          - [41, 1, 75]
          - [48, 1, 75]
          - [54, 1, 81]
          - [54, 1, 85]
          - [64, 1, 85]
          - [36, 1, 77]
          - [75, 1, 85]
          - [75, 1, 81]
          - [81, 1, 75]
          - [88, 1, 75]
          - [94, 1, 81]
          - [96, 1, 78]
          - [78, 41, 118]
          - [76, 41, 87]
          - [70, 41, 91]
          - [92, 41, 89]
          - [116, 41, 89]
          - [115, 41, 81]
          - [121, 41, 75]
          - [128, 41, 75]
          - [94, 1, 88]
          - [88, 1, 94]
          - [85, 1, 94]
          - [85, 1, 115]
          - [88, 1, 115]
          - [94, 1, 121]
          - [94, 1, 128]
          - [117, 1, 128]
          - [116, 1, 77]
          - [113, 1, 80]
          - [99, 1, 81]
          - [134, 41, 81]
          - [134, 41, 85]
          - [155, 41, 85]
          - [155, 41, 81]
          - [161, 41, 75]
          - [164, 41, 75]
          - [132, 1, 128]
          - [157, 1, 128]
          - [157, 1, 80]
          - [160, 1, 77]
          - [192, 1, 78]
          - [168, 41, 75]
          - [174, 41, 81]
          - [174, 41, 85]
          - [192, 41, 85]
          - [249, 1, 77]
          - [252, 1, 80]
          - [252, 23.5, 128]
          - [256, 23.5, 128]
          - [192, 41, 128]
          - [197, 41, 128]
          - [197, 41, 80]
          - [200, 41, 77]
          - [203, 41, 77]
          - [209, 41, 77]
          - [212, 41, 80]
          - [212, 41, 128]
          - [237, 41, 128]
          - [237, 41, 80]
          - [240, 41, 77]
          - [256, 41, 78]
          - [277, 23.5, 128]
          - [278, 41, 78]
          - [48, 1, 115]
          - [54, 1, 121]
          - [54, 1, 128]
          - [64, 1, 128]
          - [54, 1, 88]
          - [48, 1, 94]
          - [75, 1, 128]
          - [75, 1, 121]
          - [81, 1, 115]
          - [81, 1, 94]
          - [75, 1, 88]
          - [128, 41, 94]
          - [128, 41, 128]
          - [164, 41, 128]
          - [164, 41, 94]
          - [161, 41, 94]
          - [155, 41, 88]
          - [134, 41, 88]
          - [174, 41, 88]
          - [168, 41, 94]
          - [92, 41, 128]
          - [121, 41, 94]
          - [172, 1, 128]
          - [192, 1, 128]
          - [192, 1, 125]
          - [182, 1, 125]
          - [179, 1, 122]
          - [178, 1, 108]
          - [184, 1, 104]
          - [192, 1, 104]
          - [192, 1, 91]
          - [171, 1, 91]
          - [207, 1, 103]
          - [210, 1, 107]
          - [230, 1, 103]
          - [226, 1, 98]
          - [226, 1, 91]
          - [211, 1, 120]
          - [207, 1, 124]
          - [237, 1, 128]
          - [238, 1, 103]
          - [11, 1, 158]
          - [16, 1, 158]
          - [14, 1, 132]
          - [12, 41, 163]
          - [34, 41, 163]
          - [37, 41, 159]
          - [41, 41, 158]
          - [41, 41, 132]
          - [52, 1, 164]
          - [64, 1, 164]
          - [48, 1, 134]
          - [41, 1, 134]
          - [35, 1, 134]
          - [35, 1, 158]
          - [49, 1, 157]
          - [52, 1, 160]
          - [64, 1, 192]
          - [78, 1, 192]
          - [77, 1, 160]
          - [80, 1, 157]
          - [85, 1, 157]
          - [85, 1, 134]
          - [81, 1, 134]
          - [89, 41, 132]
          - [89, 41, 157]
          - [92, 41, 160]
          - [92, 41, 164]
          - [115, 41, 164]
          - [115, 41, 161]
          - [121, 41, 155]
          - [128, 41, 155]
          - [118, 1, 158]
          - [88, 1, 134]
          - [134, 41, 161]
          - [134, 41, 164]
          - [155, 41, 164]
          - [155, 41, 161]
          - [161, 41, 155]
          - [164, 41, 155]
          - [165, 1, 157]
          - [165, 1, 132]
          - [160, 1, 132]
          - [131, 1, 158]
          - [168, 41, 155]
          - [174, 41, 161]
          - [174, 41, 164]
          - [192, 41, 164]
          - [192, 1, 158]
          - [169, 1, 132]
          - [209, 1, 157]
          - [212, 1, 160]
          - [212, 1, 164]
          - [237, 1, 164]
          - [192, 41, 186]
          - [198, 41, 186]
          - [212, 41, 169]
          - [237, 41, 169]
          - [211, 41, 192]
          - [256, 41, 192]
          - [252, 41, 169]
          - [249, 41, 172]
          - [240, 41, 172]
          - [278, 41, 192]
          - [51, 41, 158]
          - [54, 41, 161]
          - [55, 41, 170]
          - [64, 41, 169]
          - [64, 41, 131]
          - [64, 41, 192]
          - [78, 41, 192]
          - [77, 41, 160]
          - [80, 41, 157]
          - [23, 41, 192]
          - [56, 41, 187]
          - [50, 41, 191]
          - [39, 41, 191]
          - [35, 41, 187]
          - [11, 41, 186]
          - [19, 41, 186]
          - [11, 1, 192]
          - [52, 1, 169]
          - [49, 1, 172]
          - [23, 1, 171]
          - [23, 1, 178]
          - [19, 1, 183]
          - [11, 1, 183]
          - [91, 41, 192]
          - [128, 41, 192]
          - [128, 41, 174]
          - [121, 41, 174]
          - [115, 41, 168]
          - [164, 41, 192]
          - [164, 41, 174]
          - [161, 41, 174]
          - [155, 41, 168]
          - [134, 41, 168]
          - [186, 41, 192]
          - [187, 41, 189]
          - [174, 41, 168]
          - [168, 41, 174]
          - [211, 1, 192]
          - [256, 1, 192]
          - [256, 1, 171]
          - [240, 1, 172]
          - [237, 1, 169]
          - [91, 1, 192]
          - [128, 1, 192]
          - [128, 1, 189]
          - [128, 1, 178]
          - [128, 1, 172]
          - [91, 1, 171]
          - [134, 1, 174]
          - [157, 1, 173]
          - [161, 1, 179]
          - [161, 1, 190]
          - [159, 1, 192]
          - [161, 1, 192]
          - [192, 1, 192]
          - [192, 1, 171]
          - [198, 1, 192]
          - [198, 1, 171]
          - [278, 1, 192]
          - [278, 1, 183]
          - [270, 1, 183]
          - [267, 1, 180]
          - [266, 1, 171]
          - [129, 1, 192]
          - [40, 1, 237]
          - [40, 1, 212]
          - [37, 1, 209]
          - [37, 1, 200]
          - [40, 1, 197]
          - [64, 1, 198]
          - [11, 1, 238]
          - [64, 41, 198]
          - [23, 41, 198]
          - [78, 1, 198]
          - [78, 41, 198]
          - [89, 1, 212]
          - [89, 1, 237]
          - [128, 1, 237]
          - [128, 1, 214]
          - [121, 1, 214]
          - [115, 1, 208]
          - [115, 1, 201]
          - [121, 1, 195]
          - [128, 1, 195]
          - [92, 1, 209]
          - [128, 41, 197]
          - [91, 41, 198]
          - [134, 1, 201]
          - [134, 1, 208]
          - [164, 1, 237]
          - [164, 1, 214]
          - [161, 1, 214]
          - [155, 1, 208]
          - [155, 1, 201]
          - [161, 1, 195]
          - [157, 1, 194]
          - [132, 1, 195]
          - [132, 41, 200]
          - [131, 41, 256]
          - [158, 41, 256]
          - [157, 41, 200]
          - [160, 41, 197]
          - [186, 41, 198]
          - [168, 1, 195]
          - [174, 1, 201]
          - [174, 1, 208]
          - [168, 1, 214]
          - [192, 1, 238]
          - [256, 1, 238]
          - [212, 1, 209]
          - [209, 1, 212]
          - [200, 1, 212]
          - [197, 1, 209]
          - [256, 41, 238]
          - [211, 41, 198]
          - [249, 41, 197]
          - [252, 41, 200]
          - [251, 41, 238]
          - [266, 1, 238]
          - [267, 1, 229]
          - [270, 1, 226]
          - [278, 1, 226]
          - [278, 41, 238]
          - [64, 41, 242]
          - [64, 41, 211]
          - [7, 41, 212]
          - [7, 41, 242]
          - [64, 1, 238]
          - [64, 1, 211]
          - [117, 41, 242]
          - [118, 41, 211]
          - [192, 41, 242]
          - [192, 41, 211]
          - [171, 41, 211]
          - [172, 41, 242]
          - [237, 41, 242]
          - [238, 41, 211]
          - [131, 41, 278]
          - [158, 41, 278]
          - [256, 1, 83.6875]
          - [277.6875, 1, 83.6875]
          - [256, 1, 83.6875]
          - [270.0625, 3.5, 84.9375]
          - [269.875, 1, 79.9375]
          - [256, 41, 162.4375]
          - [252, 41, 159.875]
          - [256, 41, 162.4375]
          - [277.5625, 41, 162.4375]
          - [259.875, 26, 129.875]
        polygons:
          - [0, 1, 2, 4, 5, 7]
          - [5, 6, 7, 7, 7, 7]
          - [2, 3, 4, 4, 4, 4]
          - [8, 9, 1, 0, 0, 0]
          - [18, 10, 11, 11, 11, 11]
          - [8, 18, 11, 12, 17, 9]
          - [12, 16, 17, 17, 17, 17]
          - [14, 15, 16, 12, 13, 13]
          - [19, 20, 21, 22, 22, 22]
          - [25, 26, 27, 28, 29, 29]
          - [30, 31, 23, 23, 23, 23]
          - [30, 23, 24, 24, 24, 24]
          - [29, 30, 24, 25, 25, 25]
          - [32, 33, 34, 35, 35, 35]
          - [33, 36, 37, 34, 34, 34]
          - [38, 39, 40, 40, 40, 40]
          - [38, 40, 41, 27, 27, 27]
          - [26, 38, 27, 27, 27, 27]
          - [11, 10, 43, 43, 43, 43]
          - [11, 43, 44, 45, 42, 42]
          - [46, 47, 48, 49, 49, 49]
          - [50, 51, 52, 53, 53, 53]
          - [51, 54, 55, 52, 52, 52]
          - [14, 13, 56, 56, 56, 56]
          - [56, 57, 58, 14, 14, 14]
          - [54, 59, 60, 55, 55, 55]
          - [57, 61, 62, 62, 62, 62]
          - [57, 62, 63, 63, 63, 63]
          - [63, 64, 58, 57, 57, 57]
          - [75, 76, 77, 74, 74, 74]
          - [67, 68, 69, 69, 69, 69]
          - [65, 66, 69, 78, 79, 79]
          - [79, 20, 19, 65, 65, 65]
          - [66, 67, 69, 69, 69, 69]
          - [74, 77, 78, 78, 78, 78]
          - [70, 71, 72, 73, 73, 73]
          - [73, 74, 78, 69, 70, 70]
          - [80, 81, 82, 82, 82, 82]
          - [84, 85, 86, 86, 86, 86]
          - [80, 82, 83, 87, 24, 23]
          - [83, 84, 86, 87, 87, 87]
          - [93, 76, 75, 88, 88, 88]
          - [89, 92, 33, 32, 32, 32]
          - [90, 91, 92, 92, 92, 92]
          - [32, 93, 88, 88, 88, 88]
          - [32, 88, 89, 89, 89, 89]
          - [89, 90, 92, 92, 92, 92]
          - [97, 98, 99, 36, 36, 36]
          - [92, 94, 95, 95, 95, 95]
          - [96, 36, 33, 92, 92, 92]
          - [96, 97, 36, 36, 36, 36]
          - [92, 95, 96, 96, 96, 96]
          - [40, 39, 101, 100, 100, 100]
          - [102, 85, 84, 84, 84, 84]
          - [102, 84, 100, 101, 101, 101]
          - [106, 107, 11, 11, 11, 11]
          - [105, 106, 11, 42, 103, 103]
          - [103, 104, 105, 105, 105, 105]
          - [118, 99, 98, 108, 108, 108]
          - [112, 113, 115, 116, 117, 117]
          - [47, 46, 116, 116, 116, 116]
          - [117, 118, 108, 108, 108, 108]
          - [109, 110, 111, 112, 112, 112]
          - [115, 47, 116, 116, 116, 116]
          - [113, 114, 115, 115, 115, 115]
          - [108, 109, 112, 117, 117, 117]
          - [123, 124, 12, 12, 12, 12]
          - [11, 107, 119, 122, 123, 12]
          - [119, 120, 121, 122, 122, 122]
          - [128, 129, 51, 50, 50, 50]
          - [125, 126, 127, 50, 50, 50]
          - [127, 128, 50, 50, 50, 50]
          - [12, 124, 130, 130, 130, 130]
          - [131, 132, 133, 133, 133, 133]
          - [12, 130, 131, 133, 13, 13]
          - [135, 136, 137, 54, 54, 54]
          - [134, 54, 51, 129, 129, 129]
          - [134, 135, 54, 54, 54, 54]
          - [141, 142, 56, 56, 56, 56]
          - [141, 56, 13, 140, 140, 140]
          - [133, 138, 139, 140, 140, 140]
          - [140, 13, 133, 133, 133, 133]
          - [56, 142, 143, 143, 143, 143]
          - [56, 143, 144, 148, 57, 57]
          - [148, 149, 57, 57, 57, 57]
          - [147, 148, 144, 144, 144, 144]
          - [144, 145, 146, 147, 147, 147]
          - [150, 59, 54, 137, 137, 137]
          - [149, 151, 61, 57, 57, 57]
          - [92, 91, 156, 156, 156, 156]
          - [153, 154, 155, 155, 155, 155]
          - [92, 156, 157, 152, 153, 155]
          - [72, 71, 152, 157, 157, 157]
          - [162, 94, 92, 92, 92, 92]
          - [155, 158, 159, 159, 159, 159]
          - [161, 162, 92, 155, 159, 160]
          - [160, 111, 110, 161, 161, 161]
          - [168, 121, 120, 169, 169, 169]
          - [165, 166, 167, 167, 167, 167]
          - [167, 168, 169, 163, 164, 165]
          - [133, 132, 170, 170, 170, 170]
          - [133, 170, 171, 165, 138, 138]
          - [171, 166, 165, 165, 165, 165]
          - [173, 104, 103, 172, 164, 164]
          - [164, 163, 173, 173, 173, 173]
          - [175, 176, 177, 174, 174, 174]
          - [174, 178, 179, 183, 183, 183]
          - [174, 177, 178, 178, 178, 178]
          - [180, 181, 182, 182, 182, 182]
          - [180, 182, 183, 179, 179, 179]
          - [185, 186, 187, 184, 184, 184]
          - [182, 181, 184, 187, 188, 188]
          - [190, 176, 175, 191, 191, 191]
          - [186, 185, 189, 189, 189, 189]
          - [191, 192, 186, 189, 190, 190]
          - [195, 66, 65, 65, 65, 65]
          - [193, 194, 195, 65, 65, 65]
          - [196, 197, 198, 198, 198, 198]
          - [198, 199, 200, 81, 80, 196]
          - [68, 67, 205, 204, 204, 204]
          - [204, 205, 206, 207, 207, 207]
          - [208, 201, 202, 202, 202, 202]
          - [207, 208, 202, 155, 154, 203]
          - [203, 204, 207, 207, 207, 207]
          - [215, 158, 155, 202, 211, 212]
          - [213, 214, 215, 212, 212, 212]
          - [202, 209, 210, 211, 211, 211]
          - [219, 220, 221, 218, 218, 218]
          - [172, 216, 217, 221, 222, 164]
          - [217, 218, 221, 221, 221, 221]
          - [222, 223, 164, 164, 164, 164]
          - [225, 214, 213, 213, 213, 213]
          - [115, 114, 225, 213, 224, 224]
          - [226, 227, 228, 229, 229, 229]
          - [223, 226, 229, 230, 165, 164]
          - [230, 231, 165, 165, 165, 165]
          - [232, 233, 234, 234, 234, 234]
          - [234, 126, 125, 235, 232, 232]
          - [237, 238, 239, 239, 239, 239]
          - [236, 237, 239, 138, 165, 165]
          - [165, 231, 236, 236, 236, 236]
          - [175, 174, 241, 232, 240, 240]
          - [241, 233, 232, 232, 232, 232]
          - [243, 244, 245, 245, 245, 245]
          - [242, 243, 245, 191, 175, 175]
          - [175, 240, 242, 242, 242, 242]
          - [239, 246, 247, 247, 247, 247]
          - [239, 247, 139, 138, 138, 138]
          - [248, 249, 146, 145, 145, 145]
          - [254, 249, 248, 250, 251, 251]
          - [252, 253, 251, 251, 251, 251]
          - [137, 136, 252, 251, 251, 251]
          - [253, 254, 251, 251, 251, 251]
          - [251, 255, 150, 137, 137, 137]
          - [257, 258, 259, 259, 259, 259]
          - [256, 257, 259, 260, 200, 200]
          - [200, 199, 256, 256, 256, 256]
          - [264, 217, 216, 216, 216, 216]
          - [259, 261, 262, 263, 263, 263]
          - [264, 216, 260, 259, 263, 263]
          - [259, 258, 266, 261, 261, 261]
          - [271, 265, 269, 197, 196, 196]
          - [261, 266, 267, 267, 267, 267]
          - [196, 270, 271, 271, 271, 271]
          - [261, 267, 268, 265, 265, 265]
          - [265, 268, 269, 269, 269, 269]
          - [277, 278, 272, 272, 272, 272]
          - [202, 201, 273, 273, 273, 273]
          - [202, 273, 274, 209, 209, 209]
          - [272, 209, 274, 277, 277, 277]
          - [274, 275, 276, 276, 276, 276]
          - [274, 276, 277, 277, 277, 277]
          - [280, 281, 282, 282, 282, 282]
          - [283, 220, 219, 219, 219, 219]
          - [280, 282, 283, 219, 279, 279]
          - [284, 285, 286, 286, 286, 286]
          - [287, 228, 227, 288, 288, 288]
          - [288, 281, 280, 284, 286, 287]
          - [239, 238, 291, 291, 291, 291]
          - [292, 285, 284, 284, 284, 284]
          - [284, 289, 290, 290, 290, 290]
          - [292, 284, 290, 246, 239, 291]
          - [297, 245, 244, 244, 244, 244]
          - [294, 295, 296, 296, 296, 296]
          - [296, 297, 244, 293, 294, 294]
          - [298, 299, 300, 300, 300, 300]
          - [301, 302, 303, 303, 303, 303]
          - [298, 300, 301, 303, 303, 303]
          - [307, 308, 309, 309, 309, 309]
          - [302, 301, 304, 304, 304, 304]
          - [302, 304, 305, 311, 311, 311]
          - [307, 309, 310, 310, 310, 310]
          - [306, 307, 310, 311, 311, 311]
          - [305, 306, 311, 311, 311, 311]
          - [310, 312, 313, 311, 311, 311]
          - [314, 315, 316, 316, 316, 316]
          - [317, 318, 295, 295, 295, 295]
          - [294, 314, 316, 317, 295, 295]
          - [299, 319, 300, 300, 300, 300]
          - [324, 325, 209, 272, 272, 272]
          - [320, 321, 322, 272, 326, 326]
          - [322, 323, 272, 272, 272, 272]
          - [323, 324, 272, 272, 272, 272]
          - [327, 261, 265, 328, 328, 328]
          - [325, 329, 210, 209, 209, 209]
          - [327, 330, 262, 261, 261, 261]
          - [338, 339, 299, 298, 298, 298]
          - [333, 334, 335, 335, 335, 335]
          - [340, 331, 332, 333, 335, 336]
          - [336, 337, 340, 340, 340, 340]
          - [337, 338, 298, 340, 340, 340]
          - [341, 280, 279, 342, 342, 342]
          - [319, 299, 339, 343, 352, 352]
          - [350, 309, 308, 351, 351, 351]
          - [345, 346, 347, 347, 347, 347]
          - [348, 349, 343, 344, 344, 344]
          - [347, 348, 344, 334, 333, 345]
          - [349, 350, 351, 352, 343, 343]
          - [280, 341, 353, 356, 357, 284]
          - [358, 289, 284, 357, 357, 357]
          - [353, 354, 355, 356, 356, 356]
          - [309, 350, 359, 310, 310, 310]
          - [362, 346, 345, 345, 345, 345]
          - [361, 362, 345, 363, 310, 310]
          - [310, 359, 360, 360, 360, 360]
          - [310, 360, 361, 361, 361, 361]
          - [368, 312, 310, 363, 363, 363]
          - [294, 293, 365, 365, 365, 365]
          - [367, 368, 363, 363, 363, 363]
          - [366, 367, 363, 363, 363, 363]
          - [365, 366, 363, 364, 294, 294]
          - [372, 373, 369, 251, 251, 251]
          - [250, 370, 371, 251, 251, 251]
          - [371, 372, 251, 251, 251, 251]
          - [364, 374, 375, 375, 375, 375]
          - [364, 375, 376, 314, 294, 294]
          - [376, 377, 314, 314, 314, 314]
          - [369, 378, 255, 251, 251, 251]
          - [379, 380, 381, 382, 382, 382]
          - [321, 320, 383, 384, 384, 384]
          - [383, 332, 331, 384, 384, 384]
          - [385, 386, 380, 379, 379, 379]
          - [388, 389, 390, 387, 387, 387]
          - [391, 392, 388, 387, 387, 387]
          - [355, 354, 393, 394, 394, 394]
        triangles:
          - [75, 54, 135, 395]
          - [75, 135, 137, 395]
          - [75, 135, 136, 137]
          - [87, 397, 137, 398]
          - [87, 137, 150, 398]
          - [87, 150, 396, 398]
          - [87, 396, 59, 399]
          - [87, 59, 54, 399]
          - [87, 54, 397, 399]
          - [87, 397, 398, 399]
          - [87, 398, 396, 399]
          - [151, 251, 400, 252]
          - [151, 400, 401, 252]
          - [151, 400, 136, 401]
          - [151, 400, 137, 136]
          - [153, 150, 137, 404]
          - [153, 137, 402, 404]
          - [153, 402, 251, 403]
          - [153, 251, 255, 403]
          - [153, 403, 150, 404]
          - [153, 404, 402, 403]
