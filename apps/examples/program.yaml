# GLSL of your own: a vertex shader that makes waves, and a fragment shader that shades in bands.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0, 4.2, 8], fov: 34, rotation: {axis: [1, 0, 0], degrees: -24}}
    - {type: Light, name: sun, direction: [0.5, -0.8, -0.6], color: [0.75, 0.72, 0.65], ambient: [0.3, 0.32, 0.38]}

    - type: Mesh
      name: water
      geometry: {type: Plane, size: [8, 6], segments: 96}
      frustum_culled: false  # the shader moves vertices out of the bound
      states:
        - {type: Material, diffuse: [0.15, 0.5, 0.8, 1], specular: [0.6, 0.6, 0.6], shininess: 20}
        - type: Program
          name: ripples
          uniforms:
            - type: Uniform
              name: phase
              controllers:
                - {type: KeyframeController, field: value.x, repeat: wrap, times: [0, 2], values: [0, 6.2831853]}
          vertex: |
            uniform float phase;
            void main() {
                vec3 at = bough_in_position;
                float angle = 5.0 * length(at.xz) - phase;
                vec2 slope = 0.45 * cos(angle) * normalize(at.xz + 1e-6);
                bough_vertex(at + vec3(0, 0.09 * sin(angle), 0), vec3(-slope.x, 1, -slope.y));
            }
    - type: Mesh
      name: buoy
      translation: [0, 1, 0]
      geometry: {type: Sphere, segments: 48, rings: 24}
      states:
        - type: Program
          name: bands
          uniforms: [{type: Uniform, name: ink, value: [1, 0.45, 0.25, 1]}]
          fragment: |
            uniform vec4 ink;
            void main() {
                float light = ceil(bough_surface().g * 4.0) / 4.0;
                float edge = step(0.3, dot(normalize(bough_normal), normalize(-bough_position)));
                bough_fragment(vec4(ink.rgb * light * edge, 1));
            }
