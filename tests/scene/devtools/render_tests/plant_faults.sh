#!/usr/bin/env bash
# plant_faults.sh FOLDER: fills it with scene tests, each of which has one small fault and the
# reference of the scene without it. Every one must fail on every driver.
set -euo pipefail
scenes=$(dirname "$0")/../../../scenes
mkdir -p "$1"
cp -R "$scenes/assets" "$1"

# plant NAME NODE EDIT
plant() {
    jq "(.nodes[] | select(.name == \"$2\")) |= ($3)" "$scenes/details.scene.json" >"$folder/$1_$2.scene.json"
    cp "$scenes/details.png" "$folder/$1_$2.png"
}

folder=$1
plant lost_stop score '.text = "Score 1380"'
plant lost_stop turned '.text = "Wave 6"'
plant changed_digit score '.text = "Score 1880."'
plant changed_digit turned '.text = "Wave 8."'
for node in score turned ball spun halves faint sparks; do
    plant moved_right "$node" '.position[0] += 1'
    plant moved_up "$node" '.position[1] -= 1'
done
plant tinted score '.color = "#f7f7f7"'
plant tinted ball '.color = "#f7f7f7"'
plant tinted spun '.color = "#f7f7f7"'
plant tinted halves '.color = "#46af58"'
plant recolored outline '.stroke = "#e5484d"'
plant recolored rule '.stroke = "#ffffff"'
plant turned score '.rotation = 0.5'
plant missing stars '.children |= .[1:]'
plant swapped under '.z = 1'
plant missing_particle sparks '.burst -= 1'
