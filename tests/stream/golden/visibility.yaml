bough: 1
types:
  bough:VisibilityGroup: {}
  bough:VisibleSet: {}
root:
  type: VisibilityGroup
  planes: [[1, 0, 0, -2]]
  sides: [[1, 2]]
  children:
  - type: VisibleSet
    cells: !!binary Ag==
