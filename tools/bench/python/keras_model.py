"""Writes the SavedModel ../generated/keras-cnn. Needs tensorflow. Its JAX twin is in shapes.py."""

from pathlib import Path

import keras
from inputs import Maker, keras_cnn_weights
from keras import layers


def conv_bn_relu(channels):
    convolution = layers.Conv2D(channels, 3, padding="same", use_bias=False)
    return convolution, layers.BatchNormalization(epsilon=1e-5), layers.ReLU()


model = keras.Sequential([
    keras.Input((96, 96, 3), name="image"),
    *conv_bn_relu(16),
    layers.MaxPooling2D(),
    *conv_bn_relu(32),
    layers.SeparableConv2D(64, 3, strides=2, padding="same", activation="relu"),
    layers.GlobalAveragePooling2D(),
    layers.Dense(10, activation="softmax"),
])
model.set_weights(keras_cnn_weights(Maker()))
model.export(Path(__file__).resolve().parents[1] / "generated" / "keras-cnn", verbose=False)
